package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.HEADER_BYTES;
import static dev.gleaner.api.ObjectLayout.LENGTH_OFFSET;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.Tail;
import dev.gleaner.binding.Mutator;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What an object in the heap must look like. Threads hold its monitor while they use a slot of
 * either, and pass no safepoint meanwhile, so the two change together.
 */
final class ModelObject {
  final int id;
  final Shape shape;
  final int length;

  /** Each is a model object, a negative {@link Integer} for an immediate, or null. */
  final @Nullable Object[] slots;

  private int identityHash;

  ModelObject(int id, Shape shape, int length) {
    this.id = id;
    this.shape = shape;
    this.length = length;
    slots = new Object[shape.fieldCount() + (shape.tail == Tail.REFERENCES ? length : 0)];
  }

  long bytes() {
    return ObjectLayout.objectBytes(shape.fixedBytes + (long) length * shape.tail.elementBytes());
  }

  /** Checks that a new object is zero, and fills all but its slots with a pattern of its own. */
  void initialize(long address) {
    require(Memory.getLong(address) << Byte.SIZE == (long) shape.type << Byte.SIZE, "dirty header");
    for (int offset = firstFreeOffset(); offset < bytes(); offset += Integer.BYTES) {
      if (Memory.getInt(address + offset) != 0) {
        throw failure("new memory is not zero at offset " + offset);
      }
      if (offset < dataEnd() && !shape.isField(offset)) {
        Memory.putInt(address + offset, pattern(offset));
      }
    }
  }

  /** Checks that a reference leads to this object, as far as its header tells. */
  void checkHeader(Mutator mutator, int ref) {
    require(ref > 0, "a reference to it was lost");
    long address = mutator.address(ref);
    require(ObjectLayout.typeAt(address) == shape.type, "it was freed, or moved behind our back");
    require(shape.tail == Tail.NONE || ObjectLayout.lengthAt(address) == length, "wrong length");
  }

  /** Checks everything but the slots. */
  synchronized void checkContents(Mutator mutator, int ref) {
    checkHeader(mutator, ref);
    long address = mutator.address(ref);
    for (int offset = firstFreeOffset(); offset < dataEnd(); offset += Integer.BYTES) {
      if (!shape.isField(offset) && Memory.getInt(address + offset) != pattern(offset)) {
        throw failure("its data changed at offset " + offset);
      }
    }
    if (identityHash != 0) {
      checkHash(mutator, ref);
    }
  }

  synchronized void checkHash(Mutator mutator, int ref) {
    int hash = mutator.identityHash(ref);
    require(identityHash == 0 || identityHash == hash, "its identity hash changed");
    identityHash = hash;
  }

  /** Reads a slot of the real object, and checks it against the model. Hold the monitor. */
  int read(Mutator mutator, int ref, int index) {
    int actual = mutator.read(ref, shape.slotOffset(index));
    Object expected = slots[index];
    if (expected instanceof ModelObject target) {
      try {
        target.checkHeader(mutator, actual);
      } catch (ModelFault e) {
        throw e.seen("from slot " + index + " of " + this);
      }
    } else if (actual != (expected instanceof Integer immediate ? immediate : ObjectLayout.NULL)) {
      throw failure("slot " + index + " holds " + actual + " instead of " + expected);
    }
    return actual;
  }

  private int firstFreeOffset() {
    return shape.tail == Tail.NONE ? HEADER_BYTES : LENGTH_OFFSET + Integer.BYTES;
  }

  private long dataEnd() {
    return shape.tail == Tail.REFERENCES ? shape.fixedBytes : bytes();
  }

  /** Negative, so that data mistaken for a slot is reported and not followed. */
  private int pattern(int offset) {
    return (id * 0x9E3779B9 + offset * 0x85EBCA6B) | Integer.MIN_VALUE;
  }

  void forEachEdge(BiConsumer<String, ModelObject> edge) {
    for (int i = 0; i < slots.length; i++) {
      if (slots[i] instanceof ModelObject target) {
        edge.accept("offset " + shape.slotOffset(i), target);
      }
    }
  }

  void require(boolean condition, String fault) {
    if (!condition) {
      throw failure(fault);
    }
  }

  private ModelFault failure(String fault) {
    return new ModelFault(this, this + ": " + fault);
  }

  @Override
  public String toString() {
    return "object " + id + " (type " + shape.type + ", " + bytes() + " bytes)";
  }
}
