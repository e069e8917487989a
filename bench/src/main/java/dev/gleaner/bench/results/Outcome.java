package dev.gleaner.bench.results;

import com.google.gson.annotations.SerializedName;

/** How a run ended. Only {@link #OK} runs enter a mean. */
public enum Outcome {
  @SerializedName("ok")
  OK("ok"),
  @SerializedName("out-of-memory")
  OUT_OF_MEMORY("out of memory"),
  @SerializedName("timed-out")
  TIMED_OUT("timed out"),
  @SerializedName("wrong-output")
  WRONG_OUTPUT("wrong output"),
  @SerializedName("failed")
  FAILED("failed");

  private final String words;

  Outcome(String words) {
    this.words = words;
  }

  @Override
  public String toString() {
    return words;
  }
}
