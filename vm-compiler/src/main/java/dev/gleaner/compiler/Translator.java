package dev.gleaner.compiler;

import dev.gleaner.binding.Heap;
import dev.gleaner.binding.Mutator;
import dev.gleaner.compiler.emit.Backend;
import dev.gleaner.compiler.emit.Target;
import dev.gleaner.compiler.host.CodeLoader;
import dev.gleaner.compiler.host.HostClass;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.Liveness;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.compiler.ir.SourceMethod;
import dev.gleaner.compiler.ir.Verifier;
import dev.gleaner.compiler.parse.Parser;
import dev.gleaner.compiler.pass.Inlining;
import dev.gleaner.compiler.pass.Lowering;
import dev.gleaner.compiler.pass.RedundantChecks;
import dev.gleaner.compiler.pass.RootPlacement;
import dev.gleaner.compiler.pass.SafepointInsertion;
import dev.gleaner.compiler.runtime.Access;
import dev.gleaner.compiler.runtime.GuestException;
import dev.gleaner.compiler.runtime.Safepoints;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;

/** The pipeline for one heap: parse, run the passes in order, emit. */
public final class Translator {
  /** The passes that users may leave out. */
  public static final List<String> OPTIONAL_PASSES = List.of("inlining", "safepoints");

  private final Heap heap;
  private final Target target;
  private final Set<String> skipped;

  /**
   * Prepares a loader for compiled code.
   *
   * @param mutatorType the class of the mutators that will run the code
   * @param skipped some of {@link #OPTIONAL_PASSES}
   */
  public Translator(
      Heap heap, CodeLoader loader, Class<? extends Mutator> mutatorType, Set<String> skipped) {
    this.heap = heap;
    this.skipped = skipped;
    target = new Target(loader, Type.getType(mutatorType), !heap.pinsStackRoots());
    loader.copy(Access.class);
    loader.copy(Safepoints.class);
    // HotSpot inlines no method until its loader has resolved the classes in its signature.
    for (Class<?> named : List.of(mutatorType, Mutator.class, GuestException.class, Trap.class)) {
      loader.load(Type.getInternalName(named));
    }
  }

  public Target target() {
    return target;
  }

  /** Returns a class of the given internal name, whose {@link Target#METHOD} runs the method. */
  public HostClass translate(SourceMethod method, String name) {
    Graph graph = lower(method);
    return Backend.emit(name, graph, placeRoots(method, graph), target);
  }

  /** Returns a method's graph after the last pass. */
  public Graph graphOf(SourceMethod method) {
    Graph graph = lower(method);
    placeRoots(method, graph);
    return graph;
  }

  private Graph lower(SourceMethod method) {
    Graph graph = Parser.parse(method);
    verify(graph, method, "parsing");
    // An initializer runs once, so translating it costs more than running it.
    if (!skipped.contains("inlining") && !method.code().name.equals("<clinit>")) {
      Inlining.run(graph);
      verify(graph, method, "inlining");
    }
    RedundantChecks.run(graph);
    verify(graph, method, "removing checks");
    Position entry = new Position(method, -1, Parser.firstLine(method.code()), null);
    SafepointInsertion.run(graph, entry, !skipped.contains("safepoints"));
    verify(graph, method, "safepoint insertion");
    Lowering.run(graph, heap.fastPaths(), heap.types());
    verify(graph, method, "lowering");
    return graph;
  }

  private Liveness placeRoots(SourceMethod method, Graph graph) {
    Liveness liveness = new Liveness(graph);
    RootPlacement.run(graph, liveness);
    verify(graph, method, "root placement");
    return liveness;
  }

  private void verify(Graph graph, SourceMethod method, String pass) {
    if (heap.isVerified()) {
      Verifier.verify(graph, method + " after " + pass);
    }
  }
}
