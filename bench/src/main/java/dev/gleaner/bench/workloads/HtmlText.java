package dev.gleaner.bench.workloads;

import java.util.random.RandomGenerator;

/** Generates tag soup: elements nested at random, some never closed. */
public final class HtmlText {
  private static final String[] TAGS =
      "div p span b i ul li table tr td a h2 form select option pre svg".split(" ", -1);
  private static final String[] TEXTS =
      "heap|café|&amp;|&copy|&#x1F600;|a < b|<!-- note -->|<br>|<script>if (a<b) go()</script>|世界"
          .split("\\|", -1);

  private HtmlText() {}

  public static String page(RandomGenerator random, int elements) {
    StringBuilder html = new StringBuilder("<!doctype html><title>Page</title>");
    for (int i = 0; i < elements; i++) {
      element(random, html, 0);
    }
    return html.toString();
  }

  private static void element(RandomGenerator random, StringBuilder html, int depth) {
    String tag = TAGS[random.nextInt(TAGS.length)];
    html.append('<').append(tag).append(" class='c").append(random.nextInt(5)).append('\'');
    if (tag.equals("a")) {
      html.append(" href=\"../page").append(random.nextInt(99)).append(".html?q=1\"");
    }
    html.append('>');
    for (int i = 1 + random.nextInt(4); i > 0; i--) {
      if (depth < 4 && random.nextInt(3) > 0) {
        element(random, html, depth + 1);
      } else {
        html.append(TEXTS[random.nextInt(TEXTS.length)]).append(' ');
      }
    }
    if (random.nextInt(8) > 0) {
      html.append("</").append(tag).append('>');
    }
  }
}
