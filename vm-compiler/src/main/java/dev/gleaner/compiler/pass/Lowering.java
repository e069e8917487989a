package dev.gleaner.compiler.pass;

import dev.gleaner.api.TypeTable;
import dev.gleaner.api.WriteBarrier;
import dev.gleaner.binding.FastPaths;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.Freshness;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.HostMethods;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.compiler.runtime.Access;
import dev.gleaner.compiler.runtime.Checks;
import dev.gleaner.compiler.runtime.Lifetimes;
import dev.gleaner.compiler.runtime.Safepoints;
import java.util.BitSet;

/**
 * Gives each heap operation its host method, as the collector's descriptors dictate: the inline
 * path of each allocation, and a barrier on each store that needs one.
 */
public final class Lowering {
  private static final HostMethods ACCESS = new HostMethods(Access.class);
  private static final HostMethods SAFEPOINTS = new HostMethods(Safepoints.class);
  private static final HostCall NULL_CHECK =
      new HostMethods(Checks.class).call("nonNull", Effect.THROWS);
  private static final HostCall LENGTH = ACCESS.call("length", Effect.NONE);
  private static final HostCall ENTER = SAFEPOINTS.guarded("enter", Effect.THROWS);
  private static final HostCall CHECK_STACK = SAFEPOINTS.guarded("checkStack", Effect.THROWS);
  private static final HostCall POLL = SAFEPOINTS.guarded("poll", Effect.WRITES);
  private static final HostCall BUMP = SAFEPOINTS.guarded("bump", Effect.THROWS);
  private static final HostCall CELL = SAFEPOINTS.guarded("cell", Effect.THROWS);
  private static final HostCall ARRAY = SAFEPOINTS.guarded("array", Effect.THROWS);
  static final HostMethods LIFETIMES = new HostMethods(Lifetimes.class);
  private static final HostCall KEEP_ALIVE = LIFETIMES.call("keepAlive", Effect.WRITES);
  private static final HostCall ALLOCATE = SAFEPOINTS.call("allocate", Effect.THROWS);

  private final Graph graph;
  private final FastPaths paths;
  private final TypeTable types;
  private final BitSet freshStores;

  private Lowering(Graph graph, FastPaths paths, TypeTable types) {
    this.graph = graph;
    this.paths = paths;
    this.types = types;
    freshStores = Freshness.freshStores(graph);
  }

  public static void run(Graph graph, FastPaths paths, TypeTable types) {
    Lowering lowering = new Lowering(graph, paths, types);
    for (Block block : graph.blocks) {
      for (Node node : block.nodes) {
        lowering.lower(node);
      }
    }
  }

  private void lower(Node node) {
    switch (node.op) {
      case NULL_CHECK -> node.call = NULL_CHECK;
      case ARRAY_LENGTH -> node.call = LENGTH;
      case LOAD_FIELD -> use(node, accessor("load", node), node.immediate);
      case STORE_FIELD -> use(node, store("store", node, node.input(1)), node.immediate);
      case LOAD_ELEMENT -> node.call = accessor("loadElement", node);
      case STORE_ELEMENT -> node.call = store("storeElement", node, node.input(2));
      case NEW -> allocate(node);
      case NEW_ARRAY -> use(node, ARRAY, node.immediate, node.storage.bytes());
      case ENTRY_POLL -> node.call = ENTER;
      case STACK_CHECK -> node.call = CHECK_STACK;
      case LOOP_POLL -> node.call = POLL;
      case KEEP_ALIVE -> node.call = KEEP_ALIVE;
      case REGISTER_FINALIZER -> node.call = LIFETIMES.call("registerFinalizer", Effect.WRITES);
      default -> {}
    }
  }

  private void allocate(Node node) {
    int type = node.immediate;
    int bytes = types.fixedBytes(type);
    if (bytes > paths.maxInlineBytes()) {
      use(node, ALLOCATE, type);
    } else if (paths.pairOffset(bytes) == 0) {
      use(node, BUMP, type, paths.cellBytes(bytes));
    } else {
      use(node, CELL, type, paths.pairOffset(bytes), paths.cellBytes(bytes));
    }
  }

  private HostCall store(String prefix, Node node, Node value) {
    if (node.storage == Storage.REF && !(paths.barrier() instanceof WriteBarrier.None)) {
      node.initializes = freshStores.get(node.id);
      // Only a barrier that runs before the store cares about what null overwrites.
      boolean harmless = value.isConstant() && paths.order() != WriteBarrier.Order.BEFORE;
      if (!node.initializes && !harmless) {
        return ACCESS.call(prefix + "Reference", node.effect());
      }
    }
    return accessor(prefix, node);
  }

  private static HostCall accessor(String prefix, Node node) {
    return ACCESS.call(prefix + node.storage.accessorSuffix(), node.effect());
  }

  private void use(Node node, HostCall call, int... constants) {
    node.call = call;
    for (int constant : constants) {
      node.inputs.add(graph.constant(constant));
    }
  }
}
