package dev.gleaner.toolkit;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.TypeTable;

/** Finds the slots of objects. In a final subclass, the JIT inlines all of this. */
abstract class SlotScanner {
  final long base;
  final TypeTable types;

  SlotScanner(long base, TypeTable types) {
    this.base = base;
    this.types = types;
  }

  /** Takes one of at most 64 slots of an object. */
  abstract void scanField(long slot);

  /** Takes consecutive slots of an object, which may have any number of such runs. */
  abstract void scanSlots(long first, int count);

  final void scan(long object, int type) {
    scanFixedPart(object, type);
    if ((types.flags(type) & TypeTable.REFERENCE_TAIL) != 0) {
      scanSlots(object + types.fixedBytes(type), ObjectLayout.lengthAt(object));
    }
  }

  final void scanFixedPart(long object, int type) {
    long slots = types.slots(type);
    if ((types.flags(type) & TypeTable.SLOT_LIST) != 0) {
      scanListed(object, slots);
      return;
    }
    for (; slots != 0; slots &= slots - 1) {
      scanField(object + (long) Long.numberOfTrailingZeros(slots) * SLOT_BYTES);
    }
  }

  private void scanListed(long object, long list) {
    for (long i = Memory.getInt(list); i > 0; i--) {
      scanSlots(object + Memory.getInt(list + i * Integer.BYTES), 1);
    }
  }
}
