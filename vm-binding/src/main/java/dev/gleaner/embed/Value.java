package dev.gleaner.embed;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.Tail;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Null, an immediate integer, or an object. The first two belong to no heap. An object's value is a
 * root of the {@link Scope} that was innermost when it was made: it works on that scope's thread,
 * until that scope is closed.
 *
 * <p>Misuse is an {@link IllegalStateException} where the value is stale or the thread is wrong, an
 * {@link IllegalArgumentException} where the type or the heap is, and an {@link
 * IndexOutOfBoundsException} where the index is.
 */
public final class Value {
  public static final Value NULL = new Value(null, ObjectLayout.NULL);
  public static final int MIN_IMMEDIATE = -(1 << 30);
  public static final int MAX_IMMEDIATE = (1 << 30) - 1;

  private final @Nullable Scope scope;

  /** In a scope, the address of the root. Otherwise what a slot holds for this value. */
  private final long place;

  Value(@Nullable Scope scope, long place) {
    this.scope = scope;
    this.place = place;
  }

  /** Returns an immediate: an integer of 31 bits, which takes no object. */
  public static Value of(int immediate) {
    if (immediate < MIN_IMMEDIATE || immediate > MAX_IMMEDIATE) {
      throw new IllegalArgumentException(immediate + " does not fit the 31 bits of an immediate");
    }
    return new Value(null, immediate | Integer.MIN_VALUE);
  }

  public boolean isNull() {
    return scope == null && place == ObjectLayout.NULL;
  }

  public boolean isImmediate() {
    return scope == null && place != ObjectLayout.NULL;
  }

  public boolean isObject() {
    return scope != null;
  }

  /** Returns the integer of an immediate. */
  public int asInt() {
    if (!isImmediate()) {
      throw new IllegalArgumentException(this + " is no immediate");
    }
    return ((int) place << 1) >> 1;
  }

  /** Tells whether this is an object of that type. */
  public boolean is(ObjectType type) {
    return scope != null
        && thread().heap == type.heap
        && ObjectLayout.typeAt(address()) == type.id();
  }

  /** Tells whether both are null, equal immediates, or one object. */
  public boolean isSame(Value other) {
    return (scope == null || other.scope == null)
        ? (scope == other.scope && place == other.place)
        : bitsFor(thread()) == other.bitsFor(thread());
  }

  public ObjectType type() {
    return thread().heap.typeWithId(ObjectLayout.typeAt(address()));
  }

  /** Returns a positive number that stays the same wherever the object moves. */
  public int identityHash() {
    return thread().mutator.identityHash(ref());
  }

  public Value get(Field field) {
    return thread().root(Memory.getInt(at(field, Field.Kind.VALUE)));
  }

  public void set(Field field, Value value) {
    store(at(field, Field.Kind.VALUE), value);
  }

  public int getInt(Field field) {
    return Memory.getInt(at(field, Field.Kind.INT));
  }

  public void setInt(Field field, int value) {
    Memory.putInt(at(field, Field.Kind.INT), value);
  }

  public long getLong(Field field) {
    return Memory.getLong(at(field, Field.Kind.LONG));
  }

  public void setLong(Field field, long value) {
    Memory.putLong(at(field, Field.Kind.LONG), value);
  }

  public double getDouble(Field field) {
    return Memory.getDouble(at(field, Field.Kind.DOUBLE));
  }

  public void setDouble(Field field, double value) {
    Memory.putDouble(at(field, Field.Kind.DOUBLE), value);
  }

  /** Sets a field atomically if it holds {@code expected}, and tells whether it did. */
  public boolean compareAndSet(Field field, Value expected, Value value) {
    long offset = at(field, Field.Kind.VALUE) - address();
    HeapThread thread = thread();
    int bits = expected.bitsFor(thread);
    return thread.mutator.compareAndExchange(ref(), offset, bits, value.bitsFor(thread)) == bits;
  }

  /** Returns the number of elements in the object's tail. */
  public int length() {
    if (type().tail() == Tail.NONE) {
      throw new IllegalArgumentException(type() + " has no tail");
    }
    return ObjectLayout.lengthAt(address());
  }

  public Value get(int index) {
    return thread().root(Memory.getInt(at(Tail.REFERENCES, index, 1)));
  }

  public void set(int index, Value value) {
    store(at(Tail.REFERENCES, index, 1), value);
  }

  public byte getByte(int index) {
    return Memory.getByte(at(Tail.BYTES, index, 1));
  }

  public void setByte(int index, byte value) {
    Memory.putByte(at(Tail.BYTES, index, 1), value);
  }

  public short getShort(int index) {
    return Memory.getShort(at(Tail.SHORTS, index, 1));
  }

  public void setShort(int index, short value) {
    Memory.putShort(at(Tail.SHORTS, index, 1), value);
  }

  public int getInt(int index) {
    return Memory.getInt(at(Tail.INTS, index, 1));
  }

  public void setInt(int index, int value) {
    Memory.putInt(at(Tail.INTS, index, 1), value);
  }

  public long getLong(int index) {
    return Memory.getLong(at(Tail.LONGS, index, 1));
  }

  public void setLong(int index, long value) {
    Memory.putLong(at(Tail.LONGS, index, 1), value);
  }

  /** Reads an element of a tail of {@link Tail#LONGS} as a double. */
  public double getDouble(int index) {
    return Double.longBitsToDouble(getLong(index));
  }

  public void setDouble(int index, double value) {
    setLong(index, Double.doubleToRawLongBits(value));
  }

  /** Returns a copy of a whole tail of bytes. */
  public byte[] getBytes() {
    return Memory.getBytes(at(Tail.BYTES, 0, length()), length());
  }

  /** Copies bytes into the tail, from an index on. */
  public void setBytes(int index, byte[] bytes) {
    Memory.putBytes(at(Tail.BYTES, index, bytes.length), bytes, bytes.length);
  }

  /** Copies elements to an object with the same kind of tail. The ranges may overlap. */
  public void copyTo(int index, Value target, int targetIndex, int count) {
    Tail tail = type().tail();
    int targetRef = target.bitsFor(thread());
    long from = at(tail, index, count);
    long to = target.at(tail, targetIndex, count);
    if (tail == Tail.REFERENCES) {
      thread().mutator.copy(ref(), from - address(), targetRef, to - target.address(), count);
    } else {
      Memory.copy(from, to, (long) count * tail.elementBytes());
    }
  }

  private void store(long slot, Value value) {
    HeapThread thread = thread();
    thread.mutator.write(ref(), slot - address(), value.bitsFor(thread));
  }

  private long at(Field field, Field.Kind kind) {
    if (field.kind != kind) {
      throw new IllegalArgumentException(field + " is " + field.kind + ", not " + kind);
    }
    if (!is(field.owner)) {
      String heap = scope != null && thread().heap != field.owner.heap ? " of another heap" : "";
      throw new IllegalArgumentException(
          (scope == null ? this : type()) + " has no field " + field + heap);
    }
    return address() + field.offset();
  }

  /** Returns the address of some elements, which holds until the next safepoint. */
  long at(Tail tail, int index, int count) {
    ObjectType type = type();
    if (type.tail() != tail || tail == Tail.NONE) {
      throw new IllegalArgumentException(
          type + " has no tail" + (tail == Tail.NONE ? "" : " of " + tail));
    }
    long address = address();
    Objects.checkFromIndexSize(index, count, ObjectLayout.lengthAt(address));
    return address + type.tailOffset() + (long) index * tail.elementBytes();
  }

  /** Checks that this is an object that the calling thread may use now. */
  private HeapThread thread() {
    if (scope == null) {
      throw new IllegalArgumentException(this + " is no object");
    }
    return scope.checkUsable();
  }

  private int ref() {
    return Memory.getInt(place);
  }

  private long address() {
    return thread().mutator.address(ref());
  }

  /** Returns what a slot in a thread's heap holds for this value, until the next safepoint. */
  int bitsFor(HeapThread thread) {
    if (scope == null) {
      return (int) place;
    }
    if (scope.checkUsable() != thread) {
      throw new IllegalArgumentException("the value belongs to another heap");
    }
    return ref();
  }

  /** Like {@link #bitsFor}, for a value that must be an object. */
  int refFor(HeapThread thread) {
    thread();
    return bitsFor(thread);
  }

  @Override
  public String toString() {
    return scope != null ? "an object" : isNull() ? "null" : "the immediate " + asInt();
  }
}
