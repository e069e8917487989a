package dev.gleaner.metrics;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.gleaner.binding.Heap;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Serves a heap's {@link HeapMetrics} at {@code /metrics}, on the loopback interface only. */
public final class PrometheusEndpoint implements AutoCloseable {
  private static final int OK = 200;

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final HttpServer server;

  /**
   * Starts to serve.
   *
   * @throws IOException if the port cannot be bound
   */
  public PrometheusEndpoint(Heap heap, int port) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    new HeapMetrics(heap).bindTo(registry);
    server.createContext("/metrics", this::scrape);
    server.start();
  }

  public InetSocketAddress address() {
    return server.getAddress();
  }

  private void scrape(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
      exchange.sendResponseHeaders(OK, 0);
      registry.scrape(exchange.getResponseBody());
    }
  }

  @Override
  public void close() {
    server.stop(0);
    registry.close();
  }
}
