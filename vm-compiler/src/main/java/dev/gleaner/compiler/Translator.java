package dev.gleaner.compiler;

import dev.gleaner.binding.Heap;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.PreserveStack;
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
import dev.gleaner.compiler.pass.EscapeAnalysis;
import dev.gleaner.compiler.pass.FinalizerInlining;
import dev.gleaner.compiler.pass.Inlining;
import dev.gleaner.compiler.pass.Lowering;
import dev.gleaner.compiler.pass.PreserveLowering;
import dev.gleaner.compiler.pass.RedundantChecks;
import dev.gleaner.compiler.pass.RootPlacement;
import dev.gleaner.compiler.pass.SafepointInsertion;
import dev.gleaner.compiler.runtime.Access;
import dev.gleaner.compiler.runtime.GuestException;
import dev.gleaner.compiler.runtime.Safepoints;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The pipeline for one heap: parse, run the passes in order, emit. */
public final class Translator {
  /** The passes that users may leave out. */
  public static final List<String> OPTIONAL_PASSES =
      List.of("inlining", "escape", "finalizers", "safepoints");

  /** Sees a graph between two passes. */
  public interface Observer {
    void after(String pass, Graph graph);
  }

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
    for (Class<?> named :
        List.of(
            mutatorType, Mutator.class, PreserveStack.class, GuestException.class, Trap.class)) {
      loader.load(Type.getInternalName(named));
    }
  }

  public Target target() {
    return target;
  }

  /** Returns a class of the given internal name, whose {@link Target#METHOD} runs the method. */
  public HostClass translate(SourceMethod method, String name) {
    Graph graph = lower(method, null);
    return Backend.emit(name, graph, placeRoots(method, graph, null), target);
  }

  /** Returns a method's graph after the last pass, and shows it to an observer after each. */
  public Graph graphOf(SourceMethod method, @Nullable Observer observer) {
    Graph graph = lower(method, observer);
    placeRoots(method, graph, observer);
    return graph;
  }

  private Graph lower(SourceMethod method, @Nullable Observer observer) {
    Graph graph = Parser.parse(method);
    finish(method, graph, "parsing", observer);
    // An initializer runs once, so optimizing it costs more than running it.
    boolean optimizes = !method.code().name.equals("<clinit>");
    if (optimizes && !skipped.contains("inlining")) {
      Inlining.run(graph);
      finish(method, graph, "inlining", observer);
    }
    RedundantChecks.run(graph);
    finish(method, graph, "removing checks", observer);
    if (optimizes && !skipped.contains("escape")) {
      EscapeAnalysis.run(graph);
      finish(method, graph, "escape analysis", observer);
      if (!skipped.contains("finalizers")) {
        FinalizerInlining.run(graph);
        finish(method, graph, "finalizer inlining", observer);
      }
    }
    PreserveLowering.run(graph);
    finish(method, graph, "preserve lowering", observer);
    Position entry = new Position(method, -1, Parser.firstLine(method.code()), null);
    SafepointInsertion.run(graph, entry, !skipped.contains("safepoints"));
    finish(method, graph, "safepoint insertion", observer);
    Lowering.run(graph, heap.fastPaths(), heap.types());
    finish(method, graph, "allocation and barrier lowering", observer);
    return graph;
  }

  private Liveness placeRoots(SourceMethod method, Graph graph, @Nullable Observer observer) {
    Liveness liveness = new Liveness(graph);
    RootPlacement.run(graph, liveness);
    finish(method, graph, "root placement", observer);
    return liveness;
  }

  private void finish(SourceMethod method, Graph graph, String pass, @Nullable Observer observer) {
    if (heap.isVerified()) {
      Verifier.verify(graph, method + " after " + pass);
    }
    if (observer != null) {
      observer.after(pass, graph);
    }
  }
}
