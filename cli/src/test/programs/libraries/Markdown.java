// stress: 1m
import dev.gleaner.bench.workloads.MarkdownText;
import java.util.*;
import org.commonmark.node.*;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.markdown.MarkdownRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/** commonmark parses and renders generated documents, while a window of recent trees stays alive. */
public class Markdown {
  public static void main(String[] args) {
    MarkdownText text = new MarkdownText(new Random(10));
    Parser parser = Parser.builder().build();
    HtmlRenderer html = HtmlRenderer.builder().percentEncodeUrls(true).build();
    TextContentRenderer plain = TextContentRenderer.builder().build();
    MarkdownRenderer markdown = MarkdownRenderer.builder().build();
    Deque<Node> window = new ArrayDeque<>();
    int[] links = {0};
    long hash = 0;
    for (int n = 0; n < 300; n++) {
      Node document = parser.parse(text.document(20));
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
