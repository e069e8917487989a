package dev.gleaner.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Text in rows and columns, for the terminal, for Markdown and for the page. */
record Table(String title, List<String> header, List<List<String>> rows) {
  String plain() {
    List<List<String>> lines = new ArrayList<>(rows);
    lines.addFirst(header);
    int[] widths = new int[header.size()];
    for (List<String> line : lines) {
      for (int i = 0; i < line.size(); i++) {
        widths[i] = Math.max(widths[i], line.get(i).length());
      }
    }
    StringBuilder text = new StringBuilder(Text.printable(title)).append('\n');
    for (List<String> line : lines) {
      StringBuilder padded = new StringBuilder();
      for (int i = 0; i < line.size(); i++) {
        padded.append("  ").append(line.get(i)).repeat(' ', widths[i] - line.get(i).length());
      }
      text.append(Text.printable(padded.toString()).stripTrailing()).append('\n');
    }
    return text.toString();
  }

  String markdown() {
    StringBuilder text = new StringBuilder(Text.escapeMarkdown(title)).append(":\n\n");
    text.append(markdownRow(header)).append("|---".repeat(header.size())).append("|\n");
    rows.forEach(row -> text.append(markdownRow(row)));
    return text.toString();
  }

  private static String markdownRow(List<String> cells) {
    StringJoiner row = new StringJoiner(" | ", "| ", " |\n");
    cells.forEach(cell -> row.add(Text.escapeMarkdown(cell)));
    return row.toString();
  }
}
