// options: -Xmx8m
// stress: 1m
import java.util.*;
import org.jsoup.Jsoup;
import org.jsoup.nodes.*;
import org.jsoup.safety.Safelist;
import support.Jobs;

/** jsoup parses, queries, edits, cleans and prints generated tag soup. */
public class Html {
  static final String[] TAGS = {"div", "p", "span", "b", "i", "ul", "li", "table", "tr", "td", "a", "h2", "form", "select", "option", "pre", "svg"};
  static final String[] TEXTS = {"heap", "caf\u00e9", "&amp;", "&copy", "&#x1F600;", "a < b", "<!-- note -->", "<br>", "<script>if (a<b) go()</script>", "\u4e16\u754c"};

  static void element(Random random, StringBuilder html, int depth) {
    String tag = TAGS[random.nextInt(TAGS.length)];
    html.append('<').append(tag).append(" class='c").append(random.nextInt(5)).append('\'');
    if (tag.equals("a")) html.append(" href=\"../page").append(random.nextInt(99)).append(".html?q=1\"");
    html.append('>');
    for (int i = 1 + random.nextInt(4); i > 0; i--) {
      if (depth < 4 && random.nextInt(3) > 0) element(random, html, depth + 1);
      else html.append(TEXTS[random.nextInt(TEXTS.length)]).append(' ');
    }
    if (random.nextInt(8) > 0) html.append("</").append(tag).append('>');
  }

  static Object job(Random random) {
    StringBuilder html = new StringBuilder("<!doctype html><title>Page</title>");
    for (int i = 0; i < 60; i++) element(random, html, 0);
    Document document = Jsoup.parse(html.toString(), "https://example.com/docs/index.html");
    List<String> links = document.select("a[href]").eachAttr("abs:href");
    int matches = document.select("div > p:has(b), li:nth-child(2n), .c3:matches(caf.)").size();
    Document edited = document.clone();
    edited.select("span.c1").wrap("<em></em>").attr("data-seen", "yes");
    edited.select("script, svg").remove();
    String clean = Jsoup.clean(html.toString(), Safelist.relaxed());
    return List.of(document.getAllElements().size(), matches, links.hashCode(), document.text().hashCode(), edited.outerHtml().hashCode(), clean.hashCode());
  }

  public static void main(String[] args) throws Exception {
    Jobs.run(args, 7, Html::job);
  }
}
