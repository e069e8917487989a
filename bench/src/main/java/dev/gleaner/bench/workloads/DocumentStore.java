package dev.gleaner.bench.workloads;

import java.util.ArrayList;
import java.util.List;

/**
 * What a wiki, a crawler, a document database and an editor have in common: they keep many parsed
 * documents, query some, and replace others with newly parsed ones.
 *
 * @param <T> a library's tree
 */
abstract class DocumentStore<T> extends Workload {
  private final List<T> documents = new ArrayList<>();
  private final int capacity;
  private final int turns;

  DocumentStore(Input input, int capacity, int turnsPerIteration) {
    super(input);
    this.capacity = scaled(capacity);
    turns = scaled(turnsPerIteration);
  }

  /** Generates a text and parses it. */
  abstract T parseNew();

  /** Queries or edits a document, and returns a checksum of what was found. */
  abstract long use(T document);

  abstract String print(T document);

  /** Fills the store, which a constructor cannot do before its subclass has a parser. */
  final DocumentStore<T> filled() {
    while (documents.size() < capacity) {
      documents.add(parseNew());
    }
    return this;
  }

  @Override
  final long iterate() {
    long checksum = 0;
    for (int i = 0; i < turns; i++) {
      checksum = checksum * 31 + use(documents.get(random.nextInt(capacity)));
      T replaced = documents.set(random.nextInt(capacity), parseNew());
      checksum = checksum * 31 + print(replaced).hashCode();
    }
    return checksum;
  }

  @Override
  final long finish() {
    long checksum = 0;
    for (int i = 0; i < capacity; i += 16) {
      String text = print(documents.get(i));
      check(text.equals(print(documents.get(i))), "printing changes nothing");
      checksum = checksum * 31 + text.hashCode();
    }
    return checksum;
  }
}
