package dev.gleaner.bench.workloads;

import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/** A wiki: commonmark parses pages, rewrites their links and renders them. */
public final class Commonmark extends DocumentStore<Node> {
  private final Parser parser = Parser.builder().build();
  private final HtmlRenderer html = HtmlRenderer.builder().build();
  private final TextContentRenderer plain = TextContentRenderer.builder().build();

  private Commonmark(Input input) {
    super(input, 1050, 80);
  }

  @Override
  Node parseNew() {
    return parser.parse(new MarkdownText(random).document(20));
  }

  @Override
  long use(Node page) {
    page.accept(
        new AbstractVisitor() {
          @Override
          public void visit(Link link) {
            link.setDestination("/wiki/" + random.nextInt(100_000));
            visitChildren(link);
          }
        });
    return plain.render(page).hashCode();
  }

  @Override
  String print(Node page) {
    return html.render(page);
  }

  public static void main(String[] args) throws Exception {
    run(args, input -> new Commonmark(input).filled());
  }
}
