package dev.gleaner.bench.workloads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.random.RandomGenerator;

/**
 * A shop's request loop on four threads: parse a query, update a shared session, render a page.
 * Each thread serves customers of its own, so the output does not depend on scheduling.
 */
public final class Server extends Workload {
  private record Product(int id, String title, int cents) {}

  private record Line(Product product, int quantity) {}

  private record Session(String token, List<Line> cart, String lastQuery) {}

  private static final int THREADS = 4;
  private static final int CART_LIMIT = 6;

  private final int customersPerThread = scaled(25_000);
  private final int requestsPerThread = scaled(12_000);
  private final List<Product> catalog = new ArrayList<>();
  private final Map<Integer, Session> sessions = new ConcurrentHashMap<>();
  private final ExecutorService pool =
      Executors.newFixedThreadPool(THREADS, Thread.ofPlatform().daemon().factory());
  private final int[] latencyNanos = new int[THREADS * requestsPerThread];

  private Server(Input input) {
    super(input);
    for (int id = 0; id < scaled(120_000); id++) {
      String title = "Article " + Long.toString(random.nextLong() >>> 1, 36) + ", model " + id;
      catalog.add(new Product(id, title, random.nextInt(100, 20_000)));
    }
    for (int customer = 0; customer < THREADS * customersPerThread; customer++) {
      sessions.put(customer, new Session("session-" + random.nextLong(), List.of(), ""));
      handle(request(random, customer));
    }
  }

  private String request(RandomGenerator traffic, int customer) {
    return "customer="
        + customer
        + "&product="
        + traffic.nextInt(catalog.size())
        + "&quantity="
        + traffic.nextInt(1, 5);
  }

  private String handle(String query) {
    Map<String, Integer> parameters = new HashMap<>();
    for (String pair : query.split("&", -1)) {
      int equals = pair.indexOf('=');
      parameters.put(pair.substring(0, equals), Integer.valueOf(pair.substring(equals + 1)));
    }
    Integer customer = Objects.requireNonNull(parameters.get("customer"));
    Session session = Objects.requireNonNull(sessions.get(customer));
    List<Line> cart = new ArrayList<>(session.cart());
    if (cart.size() == CART_LIMIT) {
      cart.clear();
    }
    Product product = catalog.get(parameters.getOrDefault("product", 0));
    cart.add(new Line(product, parameters.getOrDefault("quantity", 1)));
    check(
        sessions.put(customer, new Session(session.token(), cart, query)) == session,
        "a session has one writer");

    StringBuilder page = new StringBuilder("<h1>").append(session.token()).append("</h1><ul>");
    int total = 0;
    for (Line line : cart) {
      page.append("<li>").append(line.quantity()).append(" x ").append(line.product().title());
      total += line.quantity() * line.product().cents();
    }
    return page.append("</ul><p>").append(total).append("</p>").toString();
  }

  private long serve(int thread, RandomGenerator traffic) {
    long checksum = 0;
    long previous = System.nanoTime();
    for (int i = 0; i < requestsPerThread; i++) {
      int customer = traffic.nextInt(customersPerThread) * THREADS + thread;
      checksum = checksum * 31 + handle(request(traffic, customer)).hashCode();
      long now = System.nanoTime();
      latencyNanos[thread * requestsPerThread + i] =
          Math.clamp(now - previous, 0, Integer.MAX_VALUE);
      previous = now;
    }
    return checksum;
  }

  @Override
  long iterate() throws InterruptedException, ExecutionException {
    List<Callable<Long>> workers = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int thread = i;
      RandomGenerator traffic = new SplittableRandom(random.nextLong());
      workers.add(() -> serve(thread, traffic));
    }
    long checksum = 0;
    for (Future<Long> worker : pool.invokeAll(workers)) {
      checksum = checksum * 31 + worker.get();
    }
    return checksum;
  }

  /** Also reports the latencies of the last iteration. */
  @Override
  long finish() {
    Arrays.sort(latencyNanos);
    for (int permille : new int[] {500, 990, 999, 1000}) {
      int nanos = latencyNanos[(int) ((latencyNanos.length - 1L) * permille / 1000)];
      System.err.println("latency " + permille + " permille " + nanos + " ns");
    }
    long checksum = 0;
    for (Session session : sessions.values()) {
      checksum += session.lastQuery().hashCode() + session.cart().getLast().product().id();
    }
    return checksum;
  }

  public static void main(String[] args) throws Exception {
    run(args, Server::new);
  }
}
