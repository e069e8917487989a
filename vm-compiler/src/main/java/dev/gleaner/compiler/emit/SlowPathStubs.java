package dev.gleaner.compiler.emit;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.host.HostClass;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.HostCall.Hidden;
import dev.gleaner.compiler.ir.HostMethods;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.runtime.Safepoints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Shared methods that join a fast path to its slow path, one for each number of roots. A site
 * passes its roots as arguments, and only the slow path stores them.
 *
 * <p>That is less code than a branch at each site. It also shares one branch profile: HotSpot
 * compiles a branch that it has not seen taken as a trap, and would recompile for each site in
 * turn.
 */
final class SlowPathStubs {
  private static final String PREFIX = "dev/gleaner/compiler/runtime/stub/";
  private static final int MAX_ROOTS = 24;
  private static final HostMethods SAFEPOINTS = new HostMethods(Safepoints.class);
  static final HostCall STORE_ROOT = SAFEPOINTS.call("storeRoot", Effect.WRITES);
  static final HostCall LOAD_ROOT = SAFEPOINTS.call("loadRoot", Effect.NONE);

  private SlowPathStubs() {}

  /** Tells whether a node has a slow path that needs a branch at its site. */
  static boolean isOpenCoded(Node node, Target target) {
    int roots = node.roots == null ? 0 : node.roots.slots().size();
    return node.call != null
        && node.call.slowPath() != null
        && (roots > MAX_ROOTS || (roots > 0 && target.reloadsRoots()));
  }

  /** Returns the stub that takes the hidden arguments, a node's inputs, and then its roots. */
  static HostCall stubFor(Node node, HostCall fast, HostCall slow, int roots, Target target) {
    List<Kind> parameters = new ArrayList<>();
    for (Node input : node.inputs) {
      parameters.add(input.kind);
    }
    int inputs = parameters.size();
    parameters.addAll(Collections.nCopies(roots, Kind.REF));
    String owner = fast.owner().substring(fast.owner().lastIndexOf('/') + 1);
    String name = PREFIX + owner + "$" + fast.name() + "$" + roots;
    String descriptor = target.descriptor(parameters, node.kind);
    target.loader().declare(name, () -> generate(name, descriptor, fast, slow, inputs, roots));
    return HostCall.of(name, Target.METHOD, descriptor, Hidden.MUTATOR_AND_TOP, slow.effect());
  }

  private static HostClass generate(
      String name, String descriptor, HostCall fast, HostCall slow, int inputs, int roots) {
    ClassWriter writer = HostClass.begin(name, 0, "java/lang/Object");
    GeneratorAdapter code = HostClass.staticMethod(writer, Target.METHOD, descriptor);
    boolean yields = !descriptor.endsWith("V");
    code.loadArgs(0, fast.hidden().ordinal());
    code.loadArgs(2, inputs);
    fast.emit(code);
    Label done = skipSlowPath(code, yields);
    for (int slot = 0; slot < roots; slot++) {
      code.loadArgs(0, 2);
      code.push(slot * ObjectLayout.SLOT_BYTES);
      code.loadArg(2 + inputs + slot);
      STORE_ROOT.emit(code);
    }
    code.loadArgs(0, 2);
    advanceTop(code, Mutator.advance(roots, 0));
    code.loadArgs(2, inputs);
    slow.emit(code);
    code.mark(done);
    code.returnValue();
    code.endMethod();
    return HostClass.of(name, writer);
  }

  /**
   * Tests a fast path's result, and returns where to go on with it if the slow path is not needed.
   */
  static Label skipSlowPath(GeneratorAdapter code, boolean yields) {
    Label done = new Label();
    if (yields) {
      code.dup();
    }
    code.visitJumpInsn(Opcodes.IFNE, done);
    if (yields) {
      code.pop();
    }
    return done;
  }

  /** Adds to the top that is on the operand stack. */
  static void advanceTop(GeneratorAdapter code, long amount) {
    if (amount != 0) {
      code.push(amount);
      code.visitInsn(Opcodes.LADD);
    }
  }
}
