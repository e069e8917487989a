package dev.gleaner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code --metrics-port}. */
class MetricsIT extends CommandFixture {
  @Test
  void servesEveryMeterWhileTheProgramRuns() throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
      assertThat(gleaner("run --metrics-port=" + port + " Echo").err())
          .contains("cannot listen on " + port)
          .hasLineCount(1);
    }
    Launch launch = launch("run -Xmx8m --metrics-port=" + port + " Allocate spin").start();
    String page;
    try {
      launch.awaitOutput();
      try (InputStream in =
          URI.create("http://localhost:" + port + "/metrics").toURL().openStream()) {
        page = new String(in.readAllBytes(), UTF_8);
      }
    } finally {
      launch.interruptAfterOutput();
    }
    String minor = "{action=\"minor\",cause=\"allocation\",collector=\"immix\"}";
    for (String meter :
        List.of(
            "pause_seconds_count" + minor,
            "time_to_safepoint_seconds_count" + minor,
            "memory_promoted_bytes_total{collector=\"immix\"}",
            "memory_moved_bytes_total{collector=\"immix\"}",
            "memory_committed_bytes{collector=\"immix\"}",
            "live_data_size_bytes{collector=\"immix\"}")) {
      assertThat(value(page, meter)).as(meter).isPositive();
    }
    assertThat(value(page, "memory_allocated_bytes_total{collector=\"immix\"}"))
        .isGreaterThan(64 << 20);
    assertThat(page)
        .contains("gleaner_gc_memory_pinned_bytes_total", "gleaner_gc_finalizers_backlog");
  }

  private static double value(String page, String meter) {
    String start = "gleaner_gc_" + meter + " ";
    assertThat(page).contains(start);
    String line = page.lines().filter(each -> each.startsWith(start)).findFirst().orElseThrow();
    return Double.parseDouble(line.substring(start.length()));
  }
}
