package dev.gleaner.vm.classes;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.Tail;
import dev.gleaner.binding.Heap;
import dev.gleaner.compiler.ir.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Gives fields their places: instance fields in the object, static ones outside the heap. */
final class Layout {
  private final Heap heap;
  private final List<Long> primitiveStatics = new ArrayList<>();

  Layout(Heap heap) {
    this.heap = heap;
  }

  /** Places a class's fields, and defines its type in the heap. */
  void layOut(GuestClass type) {
    if (type.component != null) {
      Storage element = Storage.of(type.component.type);
      type.typeId = heap.types().define(element.elementsOffset(), element.tail());
      return;
    }
    List<GuestField> instanceFields = new ArrayList<>();
    for (GuestField field : type.fields.values()) {
      if (field.is(Opcodes.ACC_STATIC)) {
        placeStatic(field);
      } else {
        instanceFields.add(field);
      }
    }
    placeInstanceFields(type, instanceFields);
    type.typeId = heap.types().define(type.instanceBytes, Tail.NONE, type.slotOffsets);
  }

  /** Takes the widest field that is aligned at each offset, which leaves almost no gaps. */
  private static void placeInstanceFields(GuestClass type, List<GuestField> unplaced) {
    int offset =
        type.superclass == null ? ObjectLayout.HEADER_BYTES : type.superclass.instanceBytes;
    int[] slots = type.superclass == null ? new int[0] : type.superclass.slotOffsets;
    while (!unplaced.isEmpty()) {
      GuestField widest = null;
      for (GuestField field : unplaced) {
        int bytes = field.storage.bytes();
        if (offset % bytes == 0 && (widest == null || bytes > widest.storage.bytes())) {
          widest = field;
        }
      }
      if (widest == null) {
        offset++;
        continue;
      }
      unplaced.remove(widest);
      widest.place = offset;
      if (widest.storage == Storage.REF) {
        slots = Arrays.copyOf(slots, slots.length + 1);
        slots[slots.length - 1] = offset;
      }
      offset += widest.storage.bytes();
    }
    type.instanceBytes = offset;
    type.slotOffsets = slots;
  }

  private void placeStatic(GuestField field) {
    if (field.storage == Storage.REF) {
      field.place = heap.globals().add(ObjectLayout.NULL);
      return;
    }
    field.place = Memory.allocateZeroed(Long.BYTES);
    primitiveStatics.add(field.place);
    // The heap is little-endian, so a narrower value is the start of its long.
    if (field.node.value instanceof Float value) {
      Memory.putFloat(field.place, value);
    } else if (field.node.value instanceof Double value) {
      Memory.putDouble(field.place, value);
    } else if (field.node.value instanceof Number value) {
      Memory.putLong(field.place, value.longValue());
    }
  }

  void close() {
    for (long address : primitiveStatics) {
      Memory.free(address);
    }
  }
}
