package dev.gleaner.compiler.runtime;

import static dev.gleaner.compiler.ir.Storage.ELEMENTS;
import static dev.gleaner.compiler.ir.Storage.WIDE_ELEMENTS;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.FastPaths;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.host.CodeLoader;
import dev.gleaner.compiler.host.Trap;

/**
 * Fields and array elements, for compiled code. A call to one of these is a fraction of the size of
 * its body, which keeps guest methods within HotSpot's limits for inlining.
 *
 * <p>Each {@link CodeLoader} has a copy of this class, so its heap's base and barrier are
 * constants.
 */
public final class Access {
  private static final FastPaths PATHS = CodeLoader.of(Access.class).fastPaths();
  private static final long BASE = PATHS.base();

  private Access() {}

  private static long at(int ref) {
    return BASE + ((ref & 0xFFFFFFFFL) << ObjectLayout.REFERENCE_SHIFT);
  }

  private static long checked(int index, int length) {
    if (index < 0 || index >= length) {
      throw Trap.outOfBounds(index, length);
    }
    return index;
  }

  /** Returns the address of an offset in an object or, for null, the offset itself. */
  public static long address(int object, long offset) {
    return BASE != 0 && object == ObjectLayout.NULL ? offset : at(object) + offset;
  }

  /** Returns the half of the header that holds the type id. */
  public static int header(int object) {
    return Memory.getInt(at(object));
  }

  /** The mask tells the JIT that a length is not negative, so a bounds check is one comparison. */
  public static int length(int array) {
    return Memory.getInt(at(array) + ObjectLayout.LENGTH_OFFSET) & Integer.MAX_VALUE;
  }

  public static void storeReference(Mutator mutator, int object, int value, int offset) {
    PATHS.write(mutator, object, at(object) + offset, value);
  }

  public static void storeElementReference(
      Mutator mutator, int array, int index, int value, int length) {
    PATHS.write(mutator, array, at(array) + ELEMENTS + (checked(index, length) << 2), value);
  }

  public static int loadByte(int object, int offset) {
    return Memory.getByte(at(object) + offset);
  }

  public static void storeByte(int object, int value, int offset) {
    Memory.putByte(at(object) + offset, (byte) value);
  }

  public static int loadElementByte(int array, int index, int length) {
    return Memory.getByte(at(array) + ELEMENTS + checked(index, length));
  }

  public static void storeElementByte(int array, int index, int value, int length) {
    Memory.putByte(at(array) + ELEMENTS + checked(index, length), (byte) value);
  }

  public static int loadChar(int object, int offset) {
    return Memory.getChar(at(object) + offset);
  }

  public static void storeChar(int object, int value, int offset) {
    Memory.putChar(at(object) + offset, (char) value);
  }

  public static int loadElementChar(int array, int index, int length) {
    return Memory.getChar(at(array) + ELEMENTS + (checked(index, length) << 1));
  }

  public static void storeElementChar(int array, int index, int value, int length) {
    Memory.putChar(at(array) + ELEMENTS + (checked(index, length) << 1), (char) value);
  }

  public static int loadShort(int object, int offset) {
    return Memory.getShort(at(object) + offset);
  }

  public static void storeShort(int object, int value, int offset) {
    Memory.putShort(at(object) + offset, (short) value);
  }

  public static int loadElementShort(int array, int index, int length) {
    return Memory.getShort(at(array) + ELEMENTS + (checked(index, length) << 1));
  }

  public static void storeElementShort(int array, int index, int value, int length) {
    Memory.putShort(at(array) + ELEMENTS + (checked(index, length) << 1), (short) value);
  }

  public static int loadInt(int object, int offset) {
    return Memory.getInt(at(object) + offset);
  }

  public static void storeInt(int object, int value, int offset) {
    Memory.putInt(at(object) + offset, value);
  }

  public static int loadElementInt(int array, int index, int length) {
    return Memory.getInt(at(array) + ELEMENTS + (checked(index, length) << 2));
  }

  public static void storeElementInt(int array, int index, int value, int length) {
    Memory.putInt(at(array) + ELEMENTS + (checked(index, length) << 2), value);
  }

  public static long loadLong(int object, int offset) {
    return Memory.getLong(at(object) + offset);
  }

  public static void storeLong(int object, long value, int offset) {
    Memory.putLong(at(object) + offset, value);
  }

  public static long loadElementLong(int array, int index, int length) {
    return Memory.getLong(at(array) + WIDE_ELEMENTS + (checked(index, length) << 3));
  }

  public static void storeElementLong(int array, int index, long value, int length) {
    Memory.putLong(at(array) + WIDE_ELEMENTS + (checked(index, length) << 3), value);
  }

  public static float loadFloat(int object, int offset) {
    return Memory.getFloat(at(object) + offset);
  }

  public static void storeFloat(int object, float value, int offset) {
    Memory.putFloat(at(object) + offset, value);
  }

  public static float loadElementFloat(int array, int index, int length) {
    return Memory.getFloat(at(array) + ELEMENTS + (checked(index, length) << 2));
  }

  public static void storeElementFloat(int array, int index, float value, int length) {
    Memory.putFloat(at(array) + ELEMENTS + (checked(index, length) << 2), value);
  }

  public static double loadDouble(int object, int offset) {
    return Memory.getDouble(at(object) + offset);
  }

  public static void storeDouble(int object, double value, int offset) {
    Memory.putDouble(at(object) + offset, value);
  }

  public static double loadElementDouble(int array, int index, int length) {
    return Memory.getDouble(at(array) + WIDE_ELEMENTS + (checked(index, length) << 3));
  }

  public static void storeElementDouble(int array, int index, double value, int length) {
    Memory.putDouble(at(array) + WIDE_ELEMENTS + (checked(index, length) << 3), value);
  }
}
