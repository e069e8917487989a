package dev.gleaner.vm.natives;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.TypeTable;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.runtime.JavaThread;
import java.util.Objects;
import org.objectweb.asm.Type;

/** The natives of {@code java.lang.reflect.Array}, and {@code System.arraycopy}. */
public final class ArrayNatives {
  private ArrayNatives() {}

  public static int newArray(JavaThread thread, int componentMirror, int length) {
    GuestClass component = ClassNatives.reflected(thread, componentMirror);
    if (component.type.getSort() == Type.VOID) {
      throw new Trap("java/lang/IllegalArgumentException", null);
    }
    try {
      return thread.newArray(thread.vm.classes.arrayOf(component), length);
    } catch (LinkageFailure e) {
      throw e.toTrap();
    }
  }

  public static int getLength(JavaThread thread, int array) {
    if (array == NULL) {
      throw Trap.nullPointer();
    }
    if (thread.vm.classOf(array).component == null) {
      throw new Trap("java/lang/IllegalArgumentException", "Argument is not an array");
    }
    return thread.length(array);
  }

  static void copy(JavaThread thread, int source, int from, int target, int to, int count) {
    if (source == NULL || target == NULL) {
      throw Trap.nullPointer();
    }
    int type = ObjectLayout.typeAt(thread.address(source));
    TypeTable types = thread.heap().types();
    int bytes = types.elementBytes(type);
    boolean sameType = type == ObjectLayout.typeAt(thread.address(target));
    if (!sameType || bytes == 0) {
      checkTypes(thread.vm.classOf(source), thread.vm.classOf(target));
    }
    if ((from | to | count) < 0
        || count > thread.length(source) - from
        || count > thread.length(target) - to) {
      throw outOfBounds(thread, source, from, target, to, count);
    }
    long fromOffset = types.fixedBytes(type) + (long) from * bytes;
    long toOffset = types.fixedBytes(type) + (long) to * bytes;
    if ((types.flags(type) & TypeTable.REFERENCE_TAIL) == 0) {
      Memory.copy(
          thread.address(source) + fromOffset,
          thread.address(target) + toOffset,
          (long) count * bytes);
    } else if (sameType || thread.vm.classOf(source).isSubtypeOf(thread.vm.classOf(target))) {
      thread.copy(source, fromOffset, target, toOffset, count);
    } else {
      copyChecked(thread, source, fromOffset, target, toOffset, count);
    }
  }

  private static void copyChecked(
      JavaThread thread, int source, long from, int target, long to, int count) {
    GuestClass bound = component(thread.vm.classOf(target));
    for (long offset = 0;
        offset < (long) count * ObjectLayout.SLOT_BYTES;
        offset += ObjectLayout.SLOT_BYTES) {
      int element = thread.read(source, from + offset);
      if (element != NULL && !thread.vm.classOf(element).isSubtypeOf(bound)) {
        GuestClass given = component(thread.vm.classOf(source));
        throw mismatch(
            bound.isSubtypeOf(given)
                ? "element type mismatch: can not cast one of the elements of "
                    + given
                    + "[] to the type of the destination array, "
                    + bound
                : "type mismatch: can not copy " + given + "[] into " + bound + "[]");
      }
      thread.write(target, to + offset, element);
    }
  }

  private static void checkTypes(GuestClass source, GuestClass target) {
    if (source.component == null) {
      throw mismatch("source type " + source + " is not an array");
    }
    if (target.component == null) {
      throw mismatch("destination type " + target + " is not an array");
    }
    if (source.component.isPrimitive() || target.component.isPrimitive()) {
      throw mismatch(
          "type mismatch: can not copy " + kindOf(source) + "[] into " + kindOf(target) + "[]");
    }
  }

  private static Trap outOfBounds(
      JavaThread thread, int source, int from, int target, int to, int count) {
    String kind = kindOf(thread.vm.classOf(source));
    String inSource = " out of bounds for " + kind + "[" + thread.length(source) + "]";
    String inTarget = " out of bounds for " + kind + "[" + thread.length(target) + "]";
    String fault;
    if (from < 0 || to < 0) {
      fault = from < 0 ? "source index " + from + inSource : "destination index " + to + inTarget;
    } else if (count < 0) {
      fault = "length " + count + " is negative";
    } else if (count > thread.length(source) - from) {
      fault = "last source index " + ((long) from + count) + inSource;
    } else {
      fault = "last destination index " + ((long) to + count) + inTarget;
    }
    return new Trap("java/lang/ArrayIndexOutOfBoundsException", "arraycopy: " + fault);
  }

  private static GuestClass component(GuestClass array) {
    return Objects.requireNonNull(array.component);
  }

  private static String kindOf(GuestClass array) {
    return component(array).isPrimitive() ? component(array).name : "object array";
  }

  private static Trap mismatch(String fault) {
    return new Trap("java/lang/ArrayStoreException", "arraycopy: " + fault);
  }
}
