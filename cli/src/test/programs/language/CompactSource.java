import module java.base;

// A compact source file: no class declaration, and an instance main without parameters.

final List<String> words = new ArrayList<>(List.of("compact", "source"));
static boolean asserting;

record Entry(String word, int length) {}

Entry entry(String word) { return new Entry(word, word.length()); }

void main() {
  assert asserting = true;
  words.add("file");
  IO.println(words.stream().map(this::entry).toList());
  IO.print(getClass().getName());
  IO.println(" asserting " + asserting);
}
