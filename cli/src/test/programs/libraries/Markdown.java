// stress: 1m
import java.util.*;
import org.commonmark.node.*;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.markdown.MarkdownRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/** commonmark parses and renders generated documents, while a window of recent trees stays alive. */
public class Markdown {
  static final String[] WORDS = {"heap", "block", "line", "mark", "sweep", "root", "caf\u00e9", "\u4e16\u754c", "a<b", "x_y", "1.", "\\*", "&amp;", "&copy;", "&#x1F600;"};
  static final Random RANDOM = new Random(10);

  static String word() { return WORDS[RANDOM.nextInt(WORDS.length)]; }

  static String inline(int depth) {
    StringJoiner text = new StringJoiner(" ");
    for (int i = 2 + RANDOM.nextInt(7); i > 0; i--) {
      text.add(switch (depth > 1 ? 99 : RANDOM.nextInt(24)) {
        case 0 -> "*" + inline(depth + 1) + "*";
        case 1 -> "**" + inline(depth + 1) + "**";
        case 2 -> "`" + word() + "`";
        case 3 -> "[" + inline(depth + 1) + "](/" + word() + " \"title\")";
        case 4 -> "![" + word() + "][ref" + RANDOM.nextInt(4) + "]";
        case 5 -> "<https://example.com/" + RANDOM.nextInt(99) + ">";
        case 6 -> "<em class=\"x\">" + word() + "</em>";
        default -> word();
      });
    }
    return text.toString();
  }

  static String block(int depth) {
    return switch (depth > 2 ? 99 : RANDOM.nextInt(12)) {
      case 0 -> "#".repeat(1 + RANDOM.nextInt(6)) + " " + inline(0) + "\n";
      case 1 -> inline(0) + "\n===\n";
      case 2 -> "```java\n" + inline(2) + "\n```\n";
      case 3 -> "> " + (block(depth + 1) + "\n" + block(depth + 1)).strip().replace("\n", "\n> ") + "\n";
      case 4, 5 -> {
        String marker = RANDOM.nextBoolean() ? "-   " : "7.  ", list = "";
        for (int i = 0; i < 3; i++) list += marker + block(depth + 1).indent(4).stripLeading();
        yield list;
      }
      case 6 -> "[ref" + RANDOM.nextInt(4) + "]: /target/" + word() + "\n\n---\n";
      case 7 -> "<div>\n" + inline(2) + "\n</div>\n";
      default -> inline(0) + "  \n" + inline(0) + "\n";
    };
  }

  public static void main(String[] args) {
    Parser parser = Parser.builder().build();
    HtmlRenderer html = HtmlRenderer.builder().percentEncodeUrls(true).build();
    TextContentRenderer plain = TextContentRenderer.builder().build();
    MarkdownRenderer markdown = MarkdownRenderer.builder().build();
    Deque<Node> window = new ArrayDeque<>();
    int[] links = {0};
    long hash = 0;
    for (int n = 0; n < 300; n++) {
      StringBuilder source = new StringBuilder();
      for (int i = 0; i < 20; i++) source.append(block(0)).append('\n');
      Node document = parser.parse(source.toString());
      document.accept(new AbstractVisitor() {
        @Override public void visit(Link link) {
          link.appendChild(new Text("#" + links[0]++));
          visitChildren(link);
        }
      });
      window.add(document);
      if (n == 0) System.out.println(html.render(document));
      if (window.size() > 25) {
        Node old = window.remove();
        hash = hash * 31 + html.render(old).hashCode() + plain.render(old).hashCode() + markdown.render(old).hashCode();
      }
      if (n % 20 == 19) System.out.println(n + " " + links[0] + " " + hash);
    }
  }
}
