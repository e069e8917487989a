// stress: 128k
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The collections of java.util under seeded random use, with tree bins, enum maps and Arrays. */
public class Containers {
  enum Planet { MERCURY, VENUS, EARTH, MARS }

  record Colliding(int id) implements Comparable<Colliding> {
    public int hashCode() { return id % 3; }
    public int compareTo(Colliding o) { return Integer.compare(id, o.id); }
  }

  record Unordered(int id) { public int hashCode() { return 1; } }

  static void show(Object... values) { System.out.println(Arrays.deepToString(values)); }

  static void attempt(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      System.out.println(e);
    }
  }

  static void exercise(Map<String, List<Integer>> map) {
    Random random = new Random(2);
    for (int i = 0; i < 12_000; i++) {
      String key = "k" + random.nextInt(1500);
      switch (random.nextInt(5)) {
        case 0 -> map.remove(key);
        case 1 -> map.put(key, new LinkedList<>(List.of(i)));
        case 2 -> map.computeIfPresent(key, (k, v) -> v.size() > 3 ? null : v);
        default -> map.computeIfAbsent(key, k -> new ArrayList<>()).add(i);
      }
    }
    map.values().removeIf(v -> v.getFirst() % 5 == 0);
    show(map.getClass().getSimpleName(), map.size(), map.hashCode(), map.toString().hashCode(), map.entrySet().iterator().next());
  }

  static void exercise(Collection<Integer> c) {
    Random random = new Random(3);
    for (int i = 0; i < 6000; i++) {
      c.add(random.nextInt(100_000));
      if (i % 3 == 0) {
        Iterator<Integer> first = c.iterator();
        first.next();
        first.remove();
      }
    }
    c.removeIf(n -> n % 7 == 0);
    show(c.getClass().getSimpleName(), c.size(), Arrays.hashCode(c.toArray(Integer[]::new)), Collections.min(c), Collections.max(c));
  }

  static void treeBins() {
    for (Supplier<Map<Object, Integer>> maker : List.<Supplier<Map<Object, Integer>>>of(HashMap::new, ConcurrentHashMap::new, LinkedHashMap::new)) {
      Map<Object, Integer> records = maker.get(), strings = maker.get(), unordered = maker.get();
      for (int i = 0; i < 200; i++) records.put(new Colliding(i * 37 % 200), i);
      for (int i = 0; i < 200; i += 3) records.remove(new Colliding(i / 2));
      for (int i = 0; i < 64; i++) strings.put(Integer.toBinaryString(i + 64).replace("0", "Aa").replace("1", "BB"), i);
      // Identity hashes order these within their bin, so only look-ups are shown.
      for (int i = 0; i < 100; i++) unordered.put(new Unordered(i), i);
      show(records.values(), strings.values(), unordered.size(), unordered.get(new Unordered(77)), unordered.get(new Unordered(100)));
    }
  }

  static void views() {
    TreeMap<Integer, String> tree = new TreeMap<>(Comparator.reverseOrder());
    for (int i = 0; i < 10; i++) tree.put(i * 10, "v" + i);
    show(tree.headMap(60), tree.floorEntry(35), tree.descendingMap().subMap(10, 40), tree.pollFirstEntry(), tree.clone());
    LinkedHashMap<Integer, Integer> recent = new LinkedHashMap<>(4, 0.75f, true) {
      protected boolean removeEldestEntry(Map.Entry<Integer, Integer> e) { return size() > 3; }
    };
    for (int key : new int[] {1, 2, 3, 1, 4, 5, 1}) recent.merge(key, 1, Integer::sum);
    List<Integer> list = new ArrayList<>(List.of(5, 3, 9, 1, 7, 2));
    list.subList(1, 4).sort(null);
    Collections.rotate(list, 2);
    show(recent, recent.reversed(), list, list.reversed(), Collections.nCopies(2, "n"), new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3)), Set.of(1, 2, 3).contains(2));
    Collections.shuffle(list, new Random(4));
    EnumMap<Planet, Integer> moons = new EnumMap<>(Map.of(Planet.MARS, 2, Planet.EARTH, 1));
    BitSet bits = new BitSet();
    for (int i = 1; i < 300; i *= 3) bits.set(i);
    bits.flip(62, 66);
    show(list, moons, moons.clone(), EnumSet.complementOf(EnumSet.of(Planet.VENUS)), EnumSet.range(Planet.VENUS, Planet.MARS), bits, bits.cardinality());
    attempt(() -> { for (Integer n : list) list.add(n); });
    attempt(() -> list.get(99));
    attempt(() -> List.of(1).add(2));
    attempt(() -> Set.of(1, 1));
    attempt(() -> new ArrayDeque<>().pop());
    attempt(() -> Objects.requireNonNull(null, "named"));
  }

  static void arrays() {
    Random random = new Random(5);
    int[] ints = random.ints(30_000).toArray();
    long[] longs = random.longs(5000).toArray();
    double[] doubles = {2, Double.NaN, -0.0, 0.0, -1 / 0d, 1e-300};
    byte[] bytes = new byte[1001];
    random.nextBytes(bytes);
    String[] words = new String[5000];
    Arrays.setAll(words, i -> Integer.toString(ints[i] & 0xfffff, 36));
    Arrays.sort(ints);
    Arrays.sort(longs);
    Arrays.sort(doubles);
    Arrays.sort(words, Comparator.comparing(String::length).thenComparing(Comparator.reverseOrder()));
    show(Arrays.hashCode(ints), Arrays.hashCode(longs), doubles, Arrays.hashCode(bytes), Arrays.copyOfRange(words, 0, 5), Arrays.binarySearch(ints, ints[777]));
    for (int at : new int[] {0, 7, 8, 500, 1000}) {
      byte[] otherBytes = bytes.clone();
      int[] otherInts = Arrays.copyOf(ints, 1001);
      otherBytes[at]++;
      otherInts[at]--;
      show(Arrays.mismatch(bytes, otherBytes), Arrays.compare(bytes, otherBytes), Arrays.mismatch(ints, otherInts), Arrays.equals(bytes, 1, 8, otherBytes, 1, 8));
    }
    attempt(() -> Arrays.copyOfRange(ints, 5, 2));
  }

  public static void main(String[] args) {
    exercise(new HashMap<>());
    exercise(new LinkedHashMap<>());
    exercise(new TreeMap<>());
    exercise(new Hashtable<>());
    exercise(new ConcurrentHashMap<>());
    for (Collection<Integer> c : List.<Collection<Integer>>of(new ArrayList<>(), new LinkedList<>(), new ArrayDeque<>(), new PriorityQueue<>(),
        new TreeSet<>(), new HashSet<>(), new LinkedHashSet<>())) exercise(c);
    treeBins();
    views();
    arrays();
  }
}
