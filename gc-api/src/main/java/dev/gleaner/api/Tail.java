package dev.gleaner.api;

/** The elements that follow an object's fixed part. An array is an object with a tail. */
public enum Tail {
  NONE(0),
  BYTES(1),
  SHORTS(2),
  INTS(4),
  LONGS(8),
  REFERENCES(ObjectLayout.SLOT_BYTES);

  private final int elementBytes;

  Tail(int elementBytes) {
    this.elementBytes = elementBytes;
  }

  public int elementBytes() {
    return elementBytes;
  }
}
