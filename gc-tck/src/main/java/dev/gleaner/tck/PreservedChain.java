package dev.gleaner.tck;

import dev.gleaner.binding.Mutator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A preserve region over a chain that grows at its far end, so that young links come to hang behind
 * old ones. Nothing else refers to the links, so their slots change only here.
 */
final class PreservedChain {
  private static final int NEXT = 0;
  private static final int PAYLOAD = 1;

  private final Mutator mutator;
  private final int region;
  private final List<Held> links = new ArrayList<>();
  private final List<@Nullable Held> payloads = new ArrayList<>();

  PreservedChain(Mutator mutator, Held first) {
    this.mutator = mutator;
    region = mutator.preserveBegin(first.ref());
    links.add(first);
    payloads.add(null);
  }

  /** Adds a new link, and through it preserves an object that others may refer to. */
  void extend(Held link, @Nullable Held payload) {
    check();
    links.getLast().write(mutator, NEXT, link.object(), link.ref());
    if (payload != null) {
      link.write(mutator, PAYLOAD, payload.object(), payload.ref());
    }
    links.add(link);
    payloads.add(payload);
  }

  private void check() {
    links.getFirst().object().checkHeader(mutator, links.getFirst().ref());
    for (int i = 0; i < links.size(); i++) {
      checkSlot(links.get(i), PAYLOAD, payloads.get(i));
      checkSlot(links.get(i), NEXT, i + 1 < links.size() ? links.get(i + 1) : null);
    }
  }

  private void checkSlot(Held link, int index, @Nullable Held expected) {
    Held actual = link.follow(mutator, index);
    if (expected != null) {
      expected.object().require(expected.equals(actual), "it moved although it is preserved");
    }
  }

  ModelObject first() {
    return links.getFirst().object();
  }

  void close() {
    check();
    mutator.preserveEnd(region);
  }
}
