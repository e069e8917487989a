package dev.gleaner.bench.workloads;

import java.util.StringJoiner;
import java.util.random.RandomGenerator;

/** Generates Markdown, with every kind of block and inline element. */
public final class MarkdownText {
  private static final String[] WORDS =
      "heap block line mark sweep root café 世界 a<b x_y 1. \\* &amp; &copy; &#x1F600;"
          .split(" ", -1);

  private final RandomGenerator random;

  public MarkdownText(RandomGenerator random) {
    this.random = random;
  }

  public String document(int blocks) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < blocks; i++) {
      text.append(block(0)).append('\n');
    }
    return text.toString();
  }

  private String word() {
    return WORDS[random.nextInt(WORDS.length)];
  }

  private String inline(int depth) {
    StringJoiner text = new StringJoiner(" ");
    for (int i = 2 + random.nextInt(7); i > 0; i--) {
      text.add(
          switch (depth > 1 ? -1 : random.nextInt(24)) {
            case 0 -> "*" + inline(depth + 1) + "*";
            case 1 -> "**" + inline(depth + 1) + "**";
            case 2 -> "`" + word() + "`";
            case 3 -> "[" + inline(depth + 1) + "](/" + word() + " \"title\")";
            case 4 -> "![" + word() + "][ref" + random.nextInt(4) + "]";
            case 5 -> "<https://example.com/" + random.nextInt(99) + ">";
            case 6 -> "<em class=\"x\">" + word() + "</em>";
            default -> word();
          });
    }
    return text.toString();
  }

  private String block(int depth) {
    return switch (depth > 2 ? -1 : random.nextInt(12)) {
      case 0 -> "#".repeat(1 + random.nextInt(6)) + " " + inline(0) + "\n";
      case 1 -> inline(0) + "\n===\n";
      case 2 -> "```java\n" + inline(2) + "\n```\n";
      case 3 ->
          "> " + (block(depth + 1) + "\n" + block(depth + 1)).strip().replace("\n", "\n> ") + "\n";
      case 4, 5 -> list(random.nextBoolean() ? "-   " : "7.  ", depth);
      case 6 -> "[ref" + random.nextInt(4) + "]: /target/" + word() + "\n\n---\n";
      case 7 -> "<div>\n" + inline(2) + "\n</div>\n";
      default -> inline(0) + "  \n" + inline(0) + "\n";
    };
  }

  private String list(String marker, int depth) {
    StringBuilder list = new StringBuilder();
    for (int i = 0; i < 3; i++) {
      list.append(marker).append(block(depth + 1).strip().replace("\n", "\n    ")).append('\n');
    }
    return list.toString();
  }
}
