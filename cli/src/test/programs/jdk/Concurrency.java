// stress: 32k
import java.lang.invoke.*;
import java.nio.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.IntConsumer;
import java.util.stream.*;

/** java.util.concurrent and variable handles, with threads that allocate while they contend. */
public class Concurrency {
  record Link(int value, Link next) {}

  volatile int count;
  volatile long total;
  volatile Link head;
  byte small;
  double real;
  static String label = "start";

  static void inFour(IntConsumer work) throws Exception {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      int id = i;
      threads.add(Thread.ofPlatform().start(() -> { for (int n = 0; n < 1000; n++) work.accept(id * 1000 + n); }));
    }
    for (Thread thread : threads) thread.join();
  }

  static void fails(Callable<?> action) {
    try {
      System.out.println("returned " + action.call());
    } catch (Exception e) {
      Throwable root = e;
      while (root.getCause() != null) root = root.getCause();
      System.out.println(e.getClass().getName() + (root == e || root instanceof Error ? "" : " from " + root));
    }
  }

  static int sum(Link link) {
    int sum = 0;
    for (; link != null; link = link.next) sum += link.value;
    return sum;
  }

  static void atomics() throws Exception {
    var shared = new Concurrency();
    var count = AtomicIntegerFieldUpdater.newUpdater(Concurrency.class, "count");
    var total = AtomicLongFieldUpdater.newUpdater(Concurrency.class, "total");
    var head = AtomicReferenceFieldUpdater.newUpdater(Concurrency.class, Link.class, "head");
    var stack = new AtomicReference<Link>();
    var stripes = new AtomicReferenceArray<Link>(3);
    var longs = new AtomicLongArray(3);
    var adder = new LongAdder();
    var highest = new DoubleAccumulator(Math::max, 0);
    var first = new AtomicBoolean();
    var winners = new AtomicInteger();
    inFour(n -> {
      count.incrementAndGet(shared);
      total.addAndGet(shared, n);
      head.updateAndGet(shared, next -> new Link(n, next));
      stack.updateAndGet(next -> new Link(n, next));
      stripes.updateAndGet(n % 3, next -> new Link(n, next));
      longs.addAndGet(n % 3, n);
      adder.add(ThreadLocalRandom.current().nextInt(7, 8));
      highest.accumulate(n / 2.0);
      if (first.compareAndSet(false, true)) winners.incrementAndGet();
    });
    System.out.println(List.of(shared.count, shared.total, sum(shared.head), sum(stack.get()), sum(stripes.get(1)), longs, adder, highest, winners));
    fails(() -> AtomicIntegerFieldUpdater.newUpdater(Concurrency.class, "absent"));
    fails(() -> AtomicIntegerFieldUpdater.newUpdater(Concurrency.class, "total"));
  }

  static void handles() throws Exception {
    var lookup = MethodHandles.lookup();
    var shared = new Concurrency();
    VarHandle small = lookup.findVarHandle(Concurrency.class, "small", byte.class);
    VarHandle real = lookup.findVarHandle(Concurrency.class, "real", double.class);
    VarHandle total = lookup.unreflectVarHandle(Concurrency.class.getDeclaredField("total"));
    VarHandle label = lookup.findStaticVarHandle(Concurrency.class, "label", String.class);
    VarHandle element = MethodHandles.arrayElementVarHandle(String[].class);
    VarHandle view = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    inFour(n -> {
      small.getAndAdd(shared, (byte) 1);
      real.getAndAdd(shared, 0.5);
      total.getAndBitwiseOr(shared, 1L << n % 40);
    });
    String[] texts = new String[2];
    byte[] bytes = new byte[6];
    element.setRelease(texts, 1, "one" + bytes.length);
    view.set(bytes, 1, 0x01020304);
    total.getAndAdd(shared, 1);
    System.out.println(shared.small + " " + shared.real + " " + (Object) total.getAcquire(shared) + " " + label.compareAndExchange("start", "end") + " " + label.get() + " " + element.getAndSet(texts, 1, null) + " " + Arrays.toString(bytes));
    System.out.println(List.of(label, real, view));
    fails(() -> lookup.findVarHandle(String.class, "hash", int.class));
    fails(() -> MethodHandles.privateLookupIn(String.class, lookup));
    fails(() -> element.get(texts, 2));
    fails(() -> view.get(bytes, 3));
    fails(() -> label.getAndSet((Object) 5));
    fails(() -> real.get("not the holder"));
    fails(() -> real.get((Concurrency) null));
    fails(() -> real.getAndBitwiseOr(shared, 1.0));
    fails(() -> lookup.findVarHandle(Concurrency.class, "real", int.class));
    fails(() -> lookup.findVarHandle(Link.class, "value", int.class).getAndSet(new Link(1, null), 2));
  }

  static void locksAndCollections() throws Exception {
    var lock = new ReentrantLock();
    var readWrite = new ReentrantReadWriteLock();
    var stamped = new StampedLock();
    var permits = new Semaphore(1);
    List<List<Integer>> guarded = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    var counts = new ConcurrentHashMap<String, Integer>();
    var sorted = new ConcurrentSkipListMap<Integer, String>();
    var queue = new ConcurrentLinkedQueue<Integer>();
    var copies = new CopyOnWriteArrayList<Integer>();
    var barrier = new CyclicBarrier(4, () -> copies.add(copies.size()));
    var phaser = new Phaser(4);
    var local = ThreadLocal.withInitial(() -> new int[1]);
    inFour(n -> {
      Lock[] locks = {lock, readWrite.writeLock(), stamped.asWriteLock()};
      for (int i = 0; i < locks.length; i++) {
        locks[i].lock();
        guarded.get(i).add(n);
        locks[i].unlock();
      }
      permits.acquireUninterruptibly();
      guarded.get(3).add(++local.get()[0]);
      permits.release();
      counts.merge("key" + n % 500, 1, Integer::sum);
      sorted.put(n, "v" + n);
      queue.add(n);
      try {
        if (n % 100 == 0) barrier.await();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
      if (n % 250 == 0) phaser.arriveAndAwaitAdvance();
    });
    guarded.forEach(list -> System.out.println(list.stream().mapToInt(n -> n).sum()));
    System.out.println(List.of(counts.size(), counts.reduceValues(16, Integer::sum), sorted.floorEntry(2500), queue.size(), copies, phaser.getPhase()));

    for (BlockingQueue<String> pipe : List.<BlockingQueue<String>>of(new ArrayBlockingQueue<>(2), new LinkedBlockingQueue<>(8), new SynchronousQueue<>(), new LinkedTransferQueue<>())) {
      var producer = new FutureTask<>(() -> { for (int i = 0; i < 200; i++) pipe.put("item" + i); return "sent"; });
      new Thread(producer).start();
      int hash = 0;
      for (int i = 0; i < 200; i++) hash = 31 * hash + pipe.take().hashCode();
      System.out.println(producer.get() + " " + hash + " " + pipe.poll(1, TimeUnit.MILLISECONDS));
    }
  }

  static final class Tree extends RecursiveTask<Integer> {
    final int depth;

    Tree(int depth) { this.depth = depth; }

    @Override protected Integer compute() {
      if (depth < 0) throw new IllegalStateException("negative");
      if (depth == 0) return new int[40].length;
      ForkJoinTask<Integer> left = new Tree(depth - 1).fork();
      return new Tree(depth - 1).compute() + left.join();
    }
  }

  static void executors() throws Exception {
    try (var pool = Executors.newFixedThreadPool(3); var timer = Executors.newScheduledThreadPool(1); var forks = new ForkJoinPool(3)) {
      for (var result : pool.invokeAll(IntStream.range(0, 4).<Callable<String>>mapToObj(n -> () -> "x".repeat(n)).toList())) System.out.print(result.get() + ",");
      fails(() -> pool.submit(() -> Integer.parseInt("x")).get());
      var started = new CountDownLatch(1);
      var interrupted = new CompletableFuture<String>();
      Future<?> sleeper = pool.submit(() -> {
        started.countDown();
        try { new CountDownLatch(1).await(); } catch (InterruptedException e) { interrupted.complete("interrupted"); }
      });
      started.await();
      fails(() -> sleeper.get(1, TimeUnit.MILLISECONDS));
      System.out.println(sleeper.cancel(true) + " " + interrupted.get());

      var ticks = new CountDownLatch(3);
      timer.scheduleAtFixedRate(ticks::countDown, 0, 1, TimeUnit.MILLISECONDS);
      ticks.await();
      System.out.println(timer.schedule(() -> "later", 2, TimeUnit.MILLISECONDS).get() + " " + forks.invoke(new Tree(11)));
      fails(() -> forks.submit(new Tree(-1)).get());

      System.out.println(CompletableFuture.supplyAsync(() -> 6).thenCombineAsync(CompletableFuture.supplyAsync(() -> 7, pool), (a, b) -> a * b)
          .thenApply(n -> n / (n - 42)).exceptionally(e -> e.getCause().getMessage().length()).join());
      fails(() -> new CompletableFuture<>().orTimeout(1, TimeUnit.MILLISECONDS).join());
    }
    System.out.println(new TreeMap<>(IntStream.range(0, 20_000).parallel().mapToObj(Integer::toString).collect(Collectors.groupingByConcurrent(String::length, Collectors.counting()))));
    int[] values = new Random(1).ints(20_000).toArray();
    Arrays.parallelSort(values);
    ScopedValue<Integer> scoped = ScopedValue.newInstance();
    System.out.println(ScopedValue.where(scoped, Arrays.hashCode(values)).call(scoped::get) + " " + scoped.isBound());
  }

  static void groups() throws Exception {
    var group = new ThreadGroup("workers");
    var gate = new Semaphore(0);
    Thread worker = Thread.ofPlatform().group(group).start(gate::acquireUninterruptibly);
    Thread[] found = new Thread[2];
    System.out.println(group.activeCount() + " " + group.enumerate(found) + " " + (found[0] == worker));
    gate.release();
    worker.join();
    System.out.println(group.activeCount());
  }

  public static void main(String[] args) throws Exception {
    groups();
    atomics();
    handles();
    locksAndCollections();
    executors();
  }
}
