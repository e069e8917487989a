package dev.gleaner.toolkit;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Objects with pages of their own, which never move. The first page starts with the object's
 * {@linkplain RememberedSet cards}.
 */
final class LargeObjectSpace {
  /** An object and its pages. */
  record LargeObject(long address, long bytes, HeapMemory.Run run) {
    /** Makes the object fit to hand out. This may take long, so it holds no lock and no pause. */
    void initialize() {
      if (!run.zero()) {
        Memory.fill(run.address(), address + bytes - run.address(), (byte) 0);
      }
      Header.setBitsAt(address, Header.LARGE);
    }
  }

  private final BlockSpace blocks;
  private final HeapMemory memory;

  /** The old objects, then the young. */
  private final List<LargeObject> objects = new ArrayList<>();

  private int oldCount;

  LargeObjectSpace(BlockSpace blocks) {
    this.blocks = blocks;
    memory = blocks.memory;
  }

  /** Finds room for an object, or returns null if the caller must collect. */
  synchronized @Nullable LargeObject reserve(long bytes) {
    long cardBytes = RememberedSet.cardTableBytes(bytes);
    int pages = (int) Math.ceilDiv(cardBytes + bytes, memory.largePages.bytes(1));
    HeapMemory.Run run = memory.acquire(memory.largePages, pages, memory.allocationLimit);
    if (run == null) {
      return null;
    }
    LargeObject object = new LargeObject(run.address() + cardBytes, bytes, run);
    objects.add(object);
    return object;
  }

  /** Makes every object young again, as a full collection starts. */
  void unmark() {
    for (int i = 0; i < oldCount; i++) {
      Header.setBitsAt(objects.get(i).address(), Header.LARGE);
    }
    oldCount = 0;
  }

  /** Frees the young objects that were not marked, and returns the others, which are old now. */
  List<LargeObject> sweep() {
    int firstYoung = oldCount;
    int kept = oldCount;
    for (int i = kept; i < objects.size(); i++) {
      LargeObject object = objects.get(i);
      if ((Header.bitsAt(object.address()) & Header.OLD) != 0) {
        objects.set(kept++, object);
      } else {
        if (blocks.verify) {
          Memory.fill(object.address(), object.bytes(), ObjectLayout.POISON);
        }
        memory.freeLarge(object.run());
      }
    }
    while (objects.size() > kept) {
      objects.removeLast();
    }
    oldCount = kept;
    return objects.subList(firstYoung, kept);
  }
}
