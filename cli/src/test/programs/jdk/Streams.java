// stress: 128k
import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.stream.*;

/** Sequential streams, collectors, gatherers and Optional. */
public class Streams {
  enum Kind { BOOK, TOOL, FOOD }

  record Order(int id, String customer, Kind kind, double price, List<String> tags) {}

  static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

  public static void main(String[] args) {
    Random random = new Random(6);
    List<Order> orders = IntStream.range(0, 4000).mapToObj(i -> new Order(i, "c" + random.nextInt(12), Kind.values()[random.nextInt(3)],
        random.nextInt(10_000) / 100.0, Stream.generate(() -> "t" + random.nextInt(9)).limit(i % 4).toList())).toList();

    show(orders.stream().collect(groupingBy(Order::customer, counting())));
    show(orders.stream().collect(groupingBy(Order::kind, () -> new EnumMap<>(Kind.class), averagingDouble(Order::price))));
    show(orders.stream().collect(partitioningBy(o -> o.price() > 99.5, mapping(Order::id, collectingAndThen(toList(), List::size)))));
    show(orders.stream().flatMap(o -> o.tags().stream()).collect(toMap(t -> t, t -> 1, Integer::sum, TreeMap::new)));
    show(orders.stream().sorted(Comparator.comparingDouble(Order::price).reversed().thenComparing(Order::customer)).skip(2).limit(3).toList());
    show(orders.stream().map(Order::customer).distinct().collect(joining(",", "<", ">")), orders.stream().map(Order::customer).collect(toSet()));
    show("" + orders.stream().collect(teeing(minBy(Comparator.comparing(Order::price)), summingInt(Order::id), (a, b) -> a.orElseThrow().id() + "/" + b)));
    DoubleSummaryStatistics prices = orders.stream().mapToDouble(Order::price).summaryStatistics();
    show(prices.getCount(), prices.getSum(), prices.getMin(), prices.getMax(), prices.getAverage());
    show(orders.stream().anyMatch(o -> o.tags().size() == 3), orders.stream().allMatch(o -> o.id() > 0), orders.stream().dropWhile(o -> o.id() < 3990).findFirst());

    show(Stream.iterate(new long[] {0, 1}, p -> new long[] {p[1], p[0] + p[1]}).map(p -> p[0]).takeWhile(n -> n < 1000).toArray());
    show(IntStream.rangeClosed(2, 200).filter(n -> IntStream.range(2, n).noneMatch(d -> n % d == 0)).toArray());
    show(LongStream.range(0, 200_000).boxed().map(n -> n * n).filter(n -> n % 3 == 1).reduce(0L, Long::sum));
    show(IntStream.range(1, 40).boxed().flatMap(a -> IntStream.range(a, 40).boxed().flatMap(b -> IntStream.range(b, 50).boxed()
        .map(c -> List.of(a, b, c)).filter(t -> a * a + b * b == t.get(2) * t.get(2)))).toList());
    show(Stream.of(1, 2, 3).<String>mapMulti((n, sink) -> { for (int i = 0; i < n; i++) sink.accept(n + "." + i); }).toList(),
        Stream.concat(Stream.of("a"), Stream.ofNullable(null)).count(), DoubleStream.of(3, 1, 2).sorted().map(Math::sqrt).toArray());
    show(Stream.of(1, 2, 3, 4, 5).gather(Gatherers.windowSliding(3)).toList(), Stream.of("a", "b", "c").gather(Gatherers.scan(() -> "", String::concat)).toList());

    Iterator<Integer> lazy = Stream.of(1, 2, 3).peek(n -> System.out.print("saw " + n + " ")).iterator();
    show(lazy.next(), lazy.next());
    try (Stream<String> once = Stream.of("x").onClose(() -> System.out.println("closed"))) {
      once.count();
      once.count();
    } catch (IllegalStateException e) {
      System.out.println(e);
    }

    Optional<String> some = Optional.of("some"), none = Optional.empty();
    show(some.map(String::length), some.filter(String::isEmpty), none.or(() -> some), none.orElseGet(() -> "else"), some.flatMap(s -> none), some.stream().count(),
        OptionalInt.of(1), IntStream.empty().average());
    try {
      none.get();
    } catch (NoSuchElementException e) {
      System.out.println(e);
    }
  }
}
