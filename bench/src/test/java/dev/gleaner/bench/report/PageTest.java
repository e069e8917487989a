package dev.gleaner.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of a report whose names look like markup. */
class PageTest {
  private static final String COLLECTOR = "<img src=x>|$1";
  private static final String WORKLOAD = "</script><b>{{data}}";

  /** Uses the page as a reader would: picks a workload, and points at a chart. */
  private static final String READER =
      """
      <script>
      byId("workload").selectedIndex = 2;
      byId("workload").dispatchEvent(new Event("change"));
      echarts.getInstanceByDom(byId("by-heap")).dispatchAction({type: "showTip", seriesIndex: 0, dataIndex: 0});
      </script>
      """;

  @TempDir Path folder;
  private Report report;

  @BeforeEach
  void write() throws Exception {
    report =
        new Examples()
            .with("first\033[2J", COLLECTOR, 100, 102)
            .with("first\033[2J", "hotspot:G1", 50, 51)
            .with(WORKLOAD, COLLECTOR, 777, 777)
            .with(WORKLOAD, "hotspot:G1", 300, 310)
            .with(WORKLOAD, "small", Examples.EXHAUSTED)
            .report();
    report.write(folder);
  }

  @Test
  void namesStayTextInTheTerminalTheMarkdownAndTheSvg() throws Exception {
    assertThat(report.plain()).contains(COLLECTOR, "first?[2J").doesNotContain("\033");
    assertThat(folder.resolve("summary.md")).content().contains("| &lt;img src=x&gt;\\|$1 |");
    File svg = folder.resolve("summary.svg").toFile();
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(svg)
                .getDocumentElement()
                .getTextContent())
        .contains(COLLECTOR, "no figure");
  }

  @Test
  void chromiumDrawsEveryChartAndKeepsNamesAsText() throws Exception {
    Path file = folder.resolve(Report.PAGE);
    assertThat(Jsoup.parse(file).select("[src], link")).isEmpty();
    Files.writeString(file, Files.readString(file) + READER);
    Document page = render(file);

    assertThat(page.select("img, b")).isEmpty();
    assertThat(page.select("#verdict").text()).contains(COLLECTOR + " took 2.2");
    assertThat(page.select("td").eachText()).contains(WORKLOAD, "1 out of memory");
    assertThat(page.select("#timeline-note").text()).contains(WORKLOAD);
    assertThat(page.select("#by-heap div").eachText())
        .as("the tooltip")
        .contains(COLLECTOR + "777");
    assertThat(page.select(".chart")).hasSize(6);
    for (Element chart : page.select(".chart")) {
      assertThat(chart.select("svg text").eachText()).as(chart.id()).contains(COLLECTOR);
    }
  }

  private Document render(Path page) throws Exception {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent(), "chromium is not on the PATH");
    List<String> command =
        new ArrayList<>(
            List.of(
                chromium.orElseThrow().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri().toString()));
    // Chromium refuses to start as root otherwise.
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    Path dom = folder.resolve("dom.html");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).as("chromium ended").isTrue();
    } finally {
      browser.destroyForcibly();
    }
    return Jsoup.parse(dom);
  }
}
