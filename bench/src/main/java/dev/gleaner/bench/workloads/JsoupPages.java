package dev.gleaner.bench.workloads;

import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** A crawler: jsoup parses pages, selects and marks elements, and prints them. */
public final class JsoupPages extends DocumentStore<Document> {
  private JsoupPages(Input input) {
    super(input, 500, 70);
  }

  @Override
  Document parseNew() {
    return Jsoup.parse(HtmlText.page(random, 15), "https://example.com/docs/index.html");
  }

  @Override
  long use(Document page) {
    page.select("div > p, span.c1").attr("data-seen", Integer.toString(random.nextInt(1000)));
    return page.select("a[href]").eachAttr("href").hashCode() + (long) page.text().hashCode();
  }

  @Override
  String print(Document page) {
    return page.outerHtml();
  }

  public static void main(String[] args) throws Exception {
    run(args, input -> new JsoupPages(input).filled());
  }
}
