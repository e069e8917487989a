package dev.gleaner.vm.natives;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestField;
import dev.gleaner.vm.runtime.JavaThread;
import java.io.FileDescriptor;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The host's copies of the arguments of one {@linkplain Forwarding forwarded} call. Of an object it
 * copies what the JDK's natives look at: primitive fields, strings, byte arrays and descriptors.
 * What the call changes is written back, and nothing else, since other threads run meanwhile.
 */
final class HostCopy {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final Map<String, Class<?>> FOLLOWED =
      Map.of(
          "Ljava/lang/String;", String.class,
          "[B", byte[].class,
          "Ljava/io/FileDescriptor;", FileDescriptor.class);

  /** A primitive field, or all of an array's elements, with the bytes that it held. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Bytes(long root, long place, Object copy, long offset, byte[] before) {}

  /** A reference field, with the copy that it held. */
  private record Link(long root, long place, Object copy, long offset, @Nullable Object before) {}

  private final JavaThread thread;
  private final List<Bytes> primitives = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();

  HostCopy(JavaThread thread) {
    this.thread = thread;
  }

  /** Returns the host's version of a class of the JDK, initialized. */
  static Class<?> classOf(GuestClass type) {
    try {
      return Class.forName(type.javaName());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Makes a method callable, which saves every launcher from opening the JDK's packages. */
  static Method open(Method method) {
    UNSAFE.putBoolean(
        method,
        UNSAFE.objectFieldOffset(java.lang.reflect.AccessibleObject.class, "override"),
        true);
    return method;
  }

  static int getInt(Object object, String field) {
    return UNSAFE.getInt(object, UNSAFE.objectFieldOffset(object.getClass(), field));
  }

  /** Returns the host's object for an open file. Dropping it does not close the file. */
  static FileDescriptor descriptor(int number) {
    FileDescriptor descriptor = new FileDescriptor();
    UNSAFE.putInt(descriptor, UNSAFE.objectFieldOffset(FileDescriptor.class, "fd"), number);
    return descriptor;
  }

  /** Copies an integer, a boolean or a reference, which it roots. No safepoint. */
  @Nullable Object toHost(Class<?> type, long value) {
    if (type == long.class) {
      return value;
    } else if (type == int.class) {
      return (int) value;
    } else if (type == byte.class) {
      return (byte) value;
    } else if (type == boolean.class) {
      return value != 0;
    } else if (value == NULL) {
      return null;
    } else if (type == String.class) {
      return thread.vm.strings.read(thread, (int) value);
    }
    long root = thread.push((int) value);
    return type.isArray() ? copyArray(type, root) : copyObject(type, root);
  }

  private Object copyArray(Class<?> type, long root) {
    int length = thread.length(Memory.getInt(root));
    Object copy = Array.newInstance(type.getComponentType(), length);
    Storage element = Storage.of(Type.getType(type.getComponentType()));
    copyBytes(
        root,
        element.elementsOffset(),
        copy,
        UNSAFE.arrayBaseOffset(type),
        length * element.bytes());
    return copy;
  }

  private Object copyObject(Class<?> type, long root) {
    Object copy;
    try {
      copy = UNSAFE.allocateInstance(type);
    } catch (InstantiationException e) {
      throw new IllegalStateException(e);
    }
    for (GuestField field : thread.vm.classes.load(Type.getType(type)).fields.values()) {
      Class<?> followed = FOLLOWED.get(field.node.desc);
      if (field.is(Opcodes.ACC_STATIC) || (field.storage == Storage.REF && followed == null)) {
        continue;
      }
      long offset = UNSAFE.objectFieldOffset(type, field.node.name);
      if (followed == null) {
        copyBytes(root, field.place(), copy, offset, field.storage.bytes());
      } else {
        Object value = toHost(followed, thread.read(Memory.getInt(root), field.place()));
        UNSAFE.putReference(copy, offset, value);
        links.add(new Link(root, field.place(), copy, offset, value));
      }
    }
    return copy;
  }

  private void copyBytes(long root, long place, Object copy, long offset, int count) {
    byte[] before = Memory.getBytes(thread.address(Memory.getInt(root)) + place, count);
    for (int i = 0; i < count; i++) {
      UNSAFE.putByte(copy, offset + i, before[i]);
    }
    primitives.add(new Bytes(root, place, copy, offset, before));
  }

  /** Gives the guest's objects the changes made to their copies. */
  void writeBack() {
    for (Bytes bytes : primitives) {
      long address = thread.address(Memory.getInt(bytes.root)) + bytes.place;
      for (int i = 0; i < bytes.before.length; i++) {
        byte now = UNSAFE.getByte(bytes.copy, bytes.offset + i);
        if (now != bytes.before[i]) {
          Memory.putByte(address + i, now);
        }
      }
    }
    for (Link link : links) {
      Object now = UNSAFE.getReference(link.copy, link.offset);
      if (now != link.before) {
        int value = (int) toGuest(now);
        thread.write(Memory.getInt(link.root), link.place, value);
      }
    }
  }

  /** Returns the guest's version of an integer, a boolean, a string, or an array of text. */
  @SuppressWarnings("IfChainToSwitch") // A pattern switch is slow to start on the host.
  long toGuest(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof Number number) {
      return number.longValue();
    } else if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    } else if (value instanceof byte[] bytes) {
      return thread.newBytes(bytes, bytes.length);
    } else if (value instanceof Object[] array) {
      return thread.newArray(
          Type.getDescriptor(array.getClass()), array.length, i -> (int) toGuest(array[i]));
    }
    return thread.vm.strings.create(thread, (String) value);
  }
}
