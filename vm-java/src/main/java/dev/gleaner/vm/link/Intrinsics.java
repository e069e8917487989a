package dev.gleaner.vm.link;

import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Storage;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Calls that become nodes in place: the host's own intrinsics, and {@code Unsafe}'s accessors. */
final class Intrinsics {
  private static final Set<String> MATH =
      Set.of(
          "sin",
          "cos",
          "tan",
          "asin",
          "acos",
          "atan",
          "atan2",
          "sinh",
          "cosh",
          "tanh",
          "exp",
          "expm1",
          "log",
          "log10",
          "log1p",
          "pow",
          "sqrt",
          "cbrt",
          "hypot",
          "floor",
          "ceil",
          "rint",
          "round",
          "fma",
          "abs",
          "min",
          "max",
          "signum",
          "copySign",
          "multiplyHigh",
          "unsignedMultiplyHigh");
  private static final Set<String> BITS =
      Set.of(
          "bitCount",
          "numberOfLeadingZeros",
          "numberOfTrailingZeros",
          "reverse",
          "reverseBytes",
          "compareUnsigned");

  /**
   * Static methods on primitives that never throw, which the host runs itself. As bytecode some are
   * much slower, and some of {@code Math}'s round differently from HotSpot's.
   */
  private static final Map<String, Set<String>> ON_HOST =
      Map.of(
          "java/lang/Math", MATH,
          "java/lang/StrictMath", MATH,
          "java/lang/Integer", BITS,
          "java/lang/Long", BITS,
          "java/lang/Float", Set.of("floatToRawIntBits", "floatToIntBits", "intBitsToFloat"),
          "java/lang/Double", Set.of("doubleToRawLongBits", "doubleToLongBits", "longBitsToDouble"),
          "java/lang/System", Set.of("nanoTime", "currentTimeMillis"),
          "java/lang/Thread", Set.of("onSpinWait"),
          "java/lang/invoke/VarHandle",
              Set.of(
                  "fullFence", "acquireFence", "releaseFence", "loadLoadFence", "storeStoreFence"));

  private static final Map<String, String> UNSAFE_FENCES =
      Map.of(
          "fullFence",
          "fullFence",
          "loadFence",
          "acquireFence",
          "storeFence",
          "releaseFence",
          "storeStoreFence",
          "storeStoreFence");

  private static final List<String> TYPE_NAMES =
      List.of("Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "Reference");

  private Intrinsics() {}

  /** Returns the value of a call, or null if it is no intrinsic. */
  static @Nullable Node link(Assembler code, MethodInsnNode call, Node[] arguments) {
    if (ON_HOST.getOrDefault(call.owner, Set.of()).contains(call.name)) {
      Effect effect = arguments.length == 0 ? Effect.WRITES : Effect.NONE;
      HostCall host = HostCall.of(call.owner, call.name, call.desc, HostCall.Hidden.NONE, effect);
      return code.call(host, Kind.of(Type.getReturnType(call.desc)), arguments);
    }
    if (call.owner.equals("jdk/internal/misc/Unsafe")) {
      String fence = UNSAFE_FENCES.get(call.name);
      if (fence != null) {
        return Calls.fence(code, fence);
      }
      return call.desc.startsWith("(Ljava/lang/Object;J") ? unsafe(code, call, arguments) : null;
    }
    if (call.name.equals("reachabilityFence") && call.owner.equals("java/lang/ref/Reference")) {
      return code.add(Op.KEEP_ALIVE, Kind.VOID, 0, arguments);
    }
    if (call.name.equals("<init>") && call.owner.equals("java/lang/Object")) {
      return code.graph.zero(Kind.VOID);
    }
    return null;
  }

  /** The arguments are the {@code Unsafe}, an object, an offset and any values. */
  private static @Nullable Node unsafe(Assembler code, MethodInsnNode call, Node[] arguments) {
    for (String type : TYPE_NAMES) {
      int at = call.name.indexOf(type);
      if (at < 0) {
        continue;
      }
      String operation = call.name.substring(0, at);
      String mode = call.name.substring(at + type.length());
      if (operation.equals("get") && arguments.length == 3) {
        Node value =
            Calls.load(code, Storage.of(Type.getReturnType(call.desc)), address(code, arguments));
        if (isOrdered(mode)) {
          Calls.fence(code, "acquireFence");
        }
        return value;
      }
      if (operation.equals("put") && arguments.length == 4) {
        return put(code, Storage.of(Type.getArgumentTypes(call.desc)[2]), mode, arguments);
      }
      boolean atomic = operation.equals("compareAndSet") || operation.equals("compareAndExchange");
      Kind result = Kind.of(Type.getReturnType(call.desc));
      if (atomic && type.equals("Reference")) {
        HostCall host = Calls.LINKAGE.call(operation + type, Effect.WRITES);
        return code.call(
            host, result, arguments[1], address(code, arguments), arguments[3], arguments[4]);
      }
      if (atomic && (type.equals("Int") || type.equals("Long"))) {
        HostCall host = Calls.MEMORY.call(operation + type, Effect.WRITES);
        return code.call(host, result, address(code, arguments), arguments[3], arguments[4]);
      }
    }
    return null;
  }

  private static Node put(Assembler code, Storage storage, String mode, Node[] arguments) {
    if (isOrdered(mode)) {
      Calls.fence(code, "releaseFence");
    }
    Node address = address(code, arguments);
    Node store =
        storage == Storage.REF
            ? code.call(
                Calls.LINKAGE.call("putReference", Effect.WRITES),
                Kind.VOID,
                arguments[1],
                address,
                arguments[3])
            : Calls.store(code, storage, address, arguments[3]);
    return mode.equals("Volatile") ? Calls.fence(code, "fullFence") : store;
  }

  private static boolean isOrdered(String mode) {
    return !mode.isEmpty() && !mode.equals("Unaligned");
  }

  /** No safepoint may come between this address and its use. */
  private static Node address(Assembler code, Node[] arguments) {
    return code.call(Calls.ADDRESS, Kind.LONG, arguments[1], arguments[2]);
  }
}
