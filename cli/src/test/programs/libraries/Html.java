// options: -Xmx8m
// stress: 1m
import dev.gleaner.bench.workloads.HtmlText;
import java.util.*;
import org.jsoup.Jsoup;
import org.jsoup.nodes.*;
import org.jsoup.safety.Safelist;
import support.Jobs;

/** jsoup parses, queries, edits, cleans and prints generated tag soup. */
public class Html {
  static Object job(Random random) {
    String html = HtmlText.page(random, 60);
    Document document = Jsoup.parse(html, "https://example.com/docs/index.html");
    List<String> links = document.select("a[href]").eachAttr("abs:href");
    int matches = document.select("div > p:has(b), li:nth-child(2n), .c3:matches(caf.)").size();
    Document edited = document.clone();
    edited.select("span.c1").wrap("<em></em>").attr("data-seen", "yes");
    edited.select("script, svg").remove();
    String clean = Jsoup.clean(html, Safelist.relaxed());
    return List.of(document.getAllElements().size(), matches, links.hashCode(), document.text().hashCode(), edited.outerHtml().hashCode(), clean.hashCode());
  }

  public static void main(String[] args) throws Exception {
    Jobs.run(args, 7, Html::job);
  }
}
