package dev.gleaner.api;

import java.util.Objects;
import jdk.internal.misc.Unsafe;

/**
 * Unchecked access to memory outside the JVM's heap. A wrong address kills the process.
 *
 * <p>This is the only class that touches {@code jdk.internal.misc.Unsafe}. FFM's accessors are an
 * order of magnitude slower until C2 has compiled them, and a collector's first pauses count.
 */
public final class Memory {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private Memory() {}

  /** Returns the address of {@code bytes} bytes of undefined content, for {@link #free}. */
  public static long allocate(long bytes) {
    return UNSAFE.allocateMemory(bytes);
  }

  /** Returns the address of {@code bytes} zero bytes, for {@link #free}. */
  public static long allocateZeroed(long bytes) {
    long address = allocate(bytes);
    fill(address, bytes, (byte) 0);
    return address;
  }

  /** Resizes an allocation, which may move. What it gains has undefined content. */
  public static long reallocate(long address, long bytes) {
    return UNSAFE.reallocateMemory(address, bytes);
  }

  public static void free(long address) {
    UNSAFE.freeMemory(address);
  }

  public static int pageSize() {
    return UNSAFE.pageSize();
  }

  public static void fill(long address, long bytes, byte value) {
    UNSAFE.setMemory(null, address, bytes, value);
  }

  /** Copies ranges that may overlap, in the widest units that both addresses and the size allow. */
  public static void copy(long from, long to, long bytes) {
    UNSAFE.copyMemory(null, from, null, to, bytes);
  }

  public static byte[] getBytes(long address, int count) {
    byte[] bytes = new byte[count];
    UNSAFE.copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, count);
    return bytes;
  }

  /** Stores the first {@code count} of {@code bytes}. */
  public static void putBytes(long address, byte[] bytes, int count) {
    Objects.checkFromIndexSize(0, count, bytes.length);
    UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address, count);
  }

  public static byte getByte(long address) {
    return UNSAFE.getByte(null, address);
  }

  public static void putByte(long address, byte value) {
    UNSAFE.putByte(null, address, value);
  }

  public static short getShort(long address) {
    return UNSAFE.getShort(null, address);
  }

  public static void putShort(long address, short value) {
    UNSAFE.putShort(null, address, value);
  }

  public static char getChar(long address) {
    return UNSAFE.getChar(null, address);
  }

  public static void putChar(long address, char value) {
    UNSAFE.putChar(null, address, value);
  }

  public static int getInt(long address) {
    return UNSAFE.getInt(null, address);
  }

  public static void putInt(long address, int value) {
    UNSAFE.putInt(null, address, value);
  }

  public static long getLong(long address) {
    return UNSAFE.getLong(null, address);
  }

  public static void putLong(long address, long value) {
    UNSAFE.putLong(null, address, value);
  }

  public static float getFloat(long address) {
    return UNSAFE.getFloat(null, address);
  }

  public static void putFloat(long address, float value) {
    UNSAFE.putFloat(null, address, value);
  }

  public static double getDouble(long address) {
    return UNSAFE.getDouble(null, address);
  }

  public static void putDouble(long address, double value) {
    UNSAFE.putDouble(null, address, value);
  }

  public static byte getByteVolatile(long address) {
    return UNSAFE.getByteVolatile(null, address);
  }

  public static void putByteRelease(long address, byte value) {
    UNSAFE.putByteRelease(null, address, value);
  }

  public static boolean compareAndSetByte(long address, byte expected, byte value) {
    return UNSAFE.compareAndSetByte(null, address, expected, value);
  }

  public static int getIntVolatile(long address) {
    return UNSAFE.getIntVolatile(null, address);
  }

  public static void putIntRelease(long address, int value) {
    UNSAFE.putIntRelease(null, address, value);
  }

  public static boolean compareAndSetInt(long address, int expected, int value) {
    return UNSAFE.compareAndSetInt(null, address, expected, value);
  }

  public static long getLongVolatile(long address) {
    return UNSAFE.getLongVolatile(null, address);
  }

  public static void putLongRelease(long address, long value) {
    UNSAFE.putLongRelease(null, address, value);
  }

  public static boolean compareAndSetLong(long address, long expected, long value) {
    return UNSAFE.compareAndSetLong(null, address, expected, value);
  }

  public static int compareAndExchangeInt(long address, int expected, int value) {
    return UNSAFE.compareAndExchangeInt(null, address, expected, value);
  }

  public static int getAndAddInt(long address, int delta) {
    return UNSAFE.getAndAddInt(null, address, delta);
  }

  public static long compareAndExchangeLong(long address, long expected, long value) {
    return UNSAFE.compareAndExchangeLong(null, address, expected, value);
  }

  public static long getAndAddLong(long address, long delta) {
    return UNSAFE.getAndAddLong(null, address, delta);
  }

  /** Returns the offset of a field of a JVM object, for {@link #getLongOpaque}. */
  public static long fieldOffset(Class<?> holder, String field) {
    return UNSAFE.objectFieldOffset(holder, field);
  }

  /** Reads a field of a JVM object afresh each time, without a VarHandle's start-up cost. */
  public static long getLongOpaque(Object holder, long fieldOffset) {
    return UNSAFE.getLongOpaque(holder, fieldOffset);
  }
}
