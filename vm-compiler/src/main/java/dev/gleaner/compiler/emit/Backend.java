package dev.gleaner.compiler.emit;

import dev.gleaner.compiler.host.HostClass;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Liveness;
import dev.gleaner.compiler.ir.Node;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes a graph whose roots are placed as a host class. */
public final class Backend {
  /** Past this, jumps no longer fit their offsets. */
  private static final int MAX_CODE_BYTES = Short.MAX_VALUE;

  private Backend() {}

  /** Returns the class, whose method is {@link Target#METHOD}. */
  public static HostClass emit(String name, Graph graph, Liveness liveness, Target target) {
    ClassWriter writer = HostClass.begin(name, 0, "java/lang/Object");
    GeneratorAdapter code = begin(writer, graph, target);
    BlockEmitter blocks = new BlockEmitter(code, new HostFrame(graph, liveness, target), target);
    blocks.chargeFrame();
    blocks.emit(graph.blocks);
    if (code.mark().getOffset() > MAX_CODE_BYTES) {
      return new Splitter(name, graph, target).emit();
    }
    code.endMethod();
    return new HostClass(name, writer.toByteArray(), blocks.nodes.positions());
  }

  static GeneratorAdapter begin(ClassWriter writer, Graph graph, Target target) {
    List<Kind> parameters = new ArrayList<>();
    for (Node parameter : graph.parameters) {
      parameters.add(parameter.kind);
    }
    return HostClass.staticMethod(
        writer, Target.METHOD, target.descriptor(parameters, graph.returnKind));
  }
}
