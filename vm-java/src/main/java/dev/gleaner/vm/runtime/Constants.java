package dev.gleaner.vm.runtime;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.vm.classes.ClassTable;
import dev.gleaner.vm.classes.GuestClass;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InnerClassNode;

/**
 * String literals and class mirrors. Translation cannot allocate, so it only reserves a root for
 * each; the first code that finds the root empty fills it.
 */
public final class Constants {
  /** The root of each class's mirror, by type id, or zero. Compiled code reads it. */
  public final long[] mirrorSlots = new long[ClassTable.MAX_CLASSES];

  private final Vm vm;
  private final Map<Object, Long> slots = new HashMap<>();
  private final Map<Long, Object> values = new ConcurrentHashMap<>();
  private long typeIdOffset;

  Constants(Vm vm) {
    this.vm = vm;
  }

  /** Returns the root for a {@code String} or a {@link GuestClass}. No safepoint. */
  public synchronized long slotOf(Object value) {
    Long slot = slots.get(value);
    if (slot == null) {
      slot = vm.heap.globals().add(NULL);
      slots.put(value, slot);
      values.put(slot, value);
      if (value instanceof GuestClass type) {
        mirrorSlots[type.typeId()] = slot;
      }
    }
    return slot;
  }

  /** Fills a root, unless another thread is faster, and returns what it holds. */
  public int fill(JavaThread thread, long slot) {
    link(thread, slot);
    vm.finalization.offer(thread);
    return Memory.getInt(slot);
  }

  private void link(JavaThread thread, long slot) {
    Object value = Objects.requireNonNull(values.get(slot));
    vm.heap.finalizers().beginYieldingDeferral();
    try {
      int made =
          value instanceof GuestClass type
              ? newMirror(thread, type)
              : vm.strings.intern(thread, (String) value);
      Memory.compareAndSetInt(slot, NULL, made);
    } finally {
      vm.heap.finalizers().endYieldingDeferral();
    }
  }

  /** Returns a class's guest {@code Class}, or null for none. */
  public int mirror(JavaThread thread, @Nullable GuestClass type) {
    if (type == null) {
      return NULL;
    }
    long slot = mirrorSlots[type.typeId()] != 0 ? mirrorSlots[type.typeId()] : slotOf(type);
    return Memory.getInt(slot) != NULL ? Memory.getInt(slot) : fill(thread, slot);
  }

  /** Returns the class that a guest {@code Class} stands for. No safepoint. */
  public GuestClass reflected(int mirror) {
    if (mirror == NULL) {
      throw Trap.nullPointer();
    }
    return vm.classes.withTypeId(Memory.getInt(vm.heap.fastPaths().address(mirror) + typeIdOffset));
  }

  private int newMirror(JavaThread thread, GuestClass type) {
    GuestClass classClass = vm.classes.load("java/lang/Class");
    typeIdOffset = classClass.placeOf("typeId");
    long top = thread.top();
    long component = thread.push(mirror(thread, type.component));
    int mirror = thread.newObject(classClass);
    long address = thread.address(mirror);
    Memory.putInt(address + typeIdOffset, type.typeId());
    Memory.putChar(address + classClass.placeOf("modifiers"), (char) modifiers(type));
    Memory.putByte(address + classClass.placeOf("primitive"), (byte) (type.isPrimitive() ? 1 : 0));
    thread.write(mirror, classClass.placeOf("componentType"), Memory.getInt(component));
    thread.setTop(top);
    return mirror;
  }

  private static int modifiers(GuestClass type) {
    if (type.component != null) {
      int visibility = Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED | Opcodes.ACC_PRIVATE;
      return (modifiers(type.component) & visibility) | Opcodes.ACC_FINAL | Opcodes.ACC_ABSTRACT;
    }
    InnerClassNode nesting = type.nesting();
    return (nesting != null ? nesting.access : type.node.access) & 0x7FFF & ~Opcodes.ACC_SUPER;
  }
}
