package dev.gleaner.vm.link;

import dev.gleaner.api.Capability;
import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.guest.Gc;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.runtime.Vm;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** The parts of {@link Gc} that the compiler knows as nodes of their own. */
final class GuestApi {
  private static final String GC = Type.getInternalName(Gc.class);
  private static final Set<String> NODES =
      Set.of("beginPreserve", "endPreserve", "register", "checkPinning");

  private GuestApi() {}

  static boolean isNode(String owner, String method) {
    return owner.equals(GC) && NODES.contains(method);
  }

  /** Returns the value of a call, or null if it is none of these. */
  static @Nullable Node link(Vm vm, Assembler code, MethodInsnNode call, Node[] arguments) {
    if (!isNode(call.owner, call.name)) {
      return null;
    }
    return switch (call.name) {
      case "beginPreserve" -> {
        require(vm, Capability.PINS_TRANSITIVELY, "preserve objects");
        yield code.beginPreserve(arguments[0]);
      }
      case "endPreserve" -> code.add(Op.PRESERVE_END, Kind.VOID, 0, arguments);
      case "register" -> {
        code.nullCheck(arguments[0]);
        code.nullCheck(arguments[1]);
        Node registration = code.add(Op.REGISTER_FINALIZER, Kind.VOID, 0, arguments);
        registration.callee = vm.guestMethod("Finalizers", "runAction");
        yield registration;
      }
      case "checkPinning" -> {
        require(vm, Capability.PINS, "pin objects");
        yield code.graph.zero(Kind.VOID);
      }
      default -> throw new IllegalStateException(call.name);
    };
  }

  /**
   * Fails to link, with the guest's {@code UnsupportedOperationException}, without a capability.
   */
  static void require(Vm vm, Capability capability, String action) {
    try {
      vm.heap.require(capability, action);
    } catch (UnsupportedOperationException e) {
      throw new LinkageFailure("UnsupportedOperationException", e.getMessage());
    }
  }
}
