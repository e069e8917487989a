package dev.gleaner.compiler.pass;

import static org.objectweb.asm.Opcodes.IF_ICMPEQ;

import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.Graph;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Linker;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Runs the finalizers of an object that does not escape where it dies, and so keeps the object out
 * of the heap.
 *
 * <p>Each registration becomes a store of its action to a field that only the compiler knows, so
 * scalar replacement works out on which paths it has happened. Where an exception ends the object's
 * life, or the thread is deferring finalizers, a cold path makes the object after all and queues
 * it.
 */
public final class FinalizerInlining {
  /** Bounds the copies of one object's finalizers together. */
  private static final int MAX_NODES = 4000;

  private static final int MAX_OBJECTS = 16;

  private static final HostCall IS_DEFERRING = Lowering.LIFETIMES.call("isDeferring", Effect.NONE);
  private static final HostCall QUEUE = Lowering.LIFETIMES.call("queueFinalizer", Effect.WRITES);
  private static final HostCall COUNT =
      Lowering.LIFETIMES.call("countInlinedFinalizer", Effect.WRITES);

  private final Graph graph;
  private final Node object;
  private final Set<Node> uses;

  /** Newest first. */
  private final List<FinalizerBody> bodies;

  private final Linker linker;
  private final Assembler code;

  private FinalizerInlining(Graph graph, Node object, Set<Node> uses, List<FinalizerBody> bodies) {
    this.graph = graph;
    this.object = object;
    this.uses = uses;
    this.bodies = bodies;
    Node registration = bodies.getFirst().registration();
    linker = Objects.requireNonNull(registration.callee).linker();
    code = new Assembler(graph, graph.entry);
    code.position = registration.position;
  }

  public static void run(Graph graph) {
    int inlined = 0;
    for (Node registration : graph.nodesWith(Op.REGISTER_FINALIZER)) {
      if (graph.decisions.containsKey(registration)) {
        continue;
      }
      if (inlined == MAX_OBJECTS) {
        graph.decide(registration, "registered, since the method has too many finalizers", null);
      } else if (tryInline(graph, registration)) {
        inlined++;
      }
    }
  }

  private static boolean tryInline(Graph graph, Node first) {
    Node object = first.input(0).current();
    Escapes escapes = new Escapes(graph);
    List<Node> direct = escapes.confined().get(object);
    if (direct == null || object.op != Op.NEW) {
      String why =
          object.op == Op.NEW
              ? "escapes"
              : object.op == Op.NEW_ARRAY ? "is an array" : "comes from elsewhere";
      graph.decide(first, "registered, since its object " + why, null);
      return false;
    }
    Set<Node> uses = new HashSet<>(direct);
    List<Node> registrations = new ArrayList<>();
    for (Node use : direct) {
      if (use.op == Op.PRESERVE) {
        uses.addAll(Objects.requireNonNull(escapes.regions.get(use.input(0))).ends);
      } else if (use.op == Op.REGISTER_FINALIZER) {
        registrations.addFirst(use);
        graph.decide(use, "registered, like another finalizer of its object", null);
      }
    }
    addCallsOnFields(graph, uses);
    List<FinalizerBody> bodies = new ArrayList<>();
    for (Node registration : registrations) {
      FinalizerBody body = FinalizerBody.of(graph, registration);
      if (body == null) {
        return false;
      }
      bodies.add(body);
    }
    return !bodies.isEmpty() && new FinalizerInlining(graph, object, uses, bodies).inline();
  }

  /**
   * Counts {@code write(file.descriptor)} as a use of the file. Nothing promises that, but closing
   * the file between the read and the call would serve nobody.
   */
  private static void addCallsOnFields(Graph graph, Set<Node> uses) {
    Set<Node> values = new HashSet<>();
    for (Block block : graph.blocks) {
      for (Node node : block.nodes) {
        boolean derived = !Collections.disjoint(values, node.inputs);
        if (node.op == Op.LOAD_FIELD ? uses.contains(node) : node.op == Op.ARITHMETIC && derived) {
          values.add(node);
        } else if (derived && node.isFullSafepoint()) {
          uses.add(node);
        }
      }
    }
  }

  private boolean inline() {
    Lifetime lifetime = new Lifetime(graph, object, uses);
    int places = lifetime.deaths.size() + lifetime.abruptDeaths.size() + 1;
    for (FinalizerBody body : bodies) {
      if (lifetime.repeats(body.registration())) {
        graph.decide(body.registration(), "registered, since a loop may repeat that", null);
        return false;
      }
      if (places * body.size() * bodies.size() > MAX_NODES) {
        graph.decide(body.registration(), "registered, since its copies would be too large", null);
        return false;
      }
    }
    coverThrowers(lifetime);
    lifetime = new Lifetime(graph, object, uses);
    // Each of these leaves the places of those after it as they were.
    lifetime.abruptDeaths.forEach(this::finalizeOnThrow);
    long copies = 0;
    for (Lifetime.Death death : lifetime.deaths) {
      finalizeAt(death);
      copies += death.exceptional() ? 0 : 1;
    }
    for (FinalizerBody body : bodies) {
      replaceRegistration(body);
      String where =
          copies == 1 ? "after the last use" : "on " + copies + " paths where the object dies";
      graph.decide(body.registration(), "inlined " + where, null);
    }
    graph.clean();
    dissolveObject();
    return true;
  }

  /** Gives whatever may throw out of the method a handler, so that every exit is an edge. */
  private void coverThrowers(Lifetime lifetime) {
    code.block = new Block();
    Block rethrow = code.block;
    code.add(Op.THROW, Kind.VOID, 0, code.add(Op.CATCH, Kind.EXCEPTION, 0));
    code.catcher = thrower -> thrower.setHandler(rethrow);
    for (Block block : graph.blocks) {
      if (block.handler == null && lifetime.covers(block)) {
        List<Node> nodes = List.copyOf(block.nodes.subList(0, block.nodes.size() - 1));
        Block end = new Block();
        block.moveTail(nodes.size(), end);
        block.nodes.clear();
        code.block = block;
        nodes.forEach(code::place);
        graph.jump(code.block, end);
      }
    }
    code.catcher = null;
    graph.clean();
  }

  private void finalizeAt(Lifetime.Death death) {
    Block target = death.target();
    code.block = target == null ? death.block() : death.block().splitEdge(graph, target);
    Block rest = new Block();
    code.block.moveTail(death.index(), rest);
    finalizeHere(death.exceptional());
    graph.jump(code.block, rest);
  }

  /** Sends the blocks' exceptions through a pad, much as a {@code finally} clause would. */
  private void finalizeOnThrow(Block handler, List<Block> throwers) {
    Block pad = new Block();
    for (Node phi : handler.phis) {
      pad.phis.add(graph.node(Op.PHI, phi.kind));
    }
    for (Block thrower : throwers) {
      int edge = handler.predecessors.indexOf(thrower);
      for (int i = 0; i < pad.phis.size(); i++) {
        pad.phis.get(i).inputs.add(handler.phis.get(i).input(edge));
      }
      handler.removePredecessor(edge);
      thrower.setHandler(pad);
    }
    code.block = pad;
    Node throwable = catchThrowable();
    finalizeHere(true);
    code.add(Op.THROW, Kind.VOID, 0, linker.wrap(code, throwable));
    code.block.setHandler(handler);
    for (int i = 0; i < pad.phis.size(); i++) {
      handler.phis.get(i).inputs.add(pad.phis.get(i));
    }
  }

  private Node catchThrowable() {
    return linker.unwrap(code, code.add(Op.CATCH, Kind.EXCEPTION, 0));
  }

  private void finalizeHere(boolean exceptional) {
    Block inPlace = new Block();
    Block done = new Block();
    if (!exceptional) {
      graph.jump(
          code.branch(IF_ICMPEQ, code.call(IS_DEFERRING, Kind.INT), code.constant(0)), inPlace);
    }
    Block noRoom = queueCopy();
    graph.jump(code.block, done);
    // Running them now is better than losing them.
    code.block = noRoom;
    catchThrowable();
    code.continueAt(inPlace);
    for (FinalizerBody body : bodies) {
      Node action = loadAction(body);
      Block next = skipIfNull(action);
      code.call(COUNT, Kind.VOID);
      code.splice(body.graph(), object, action);
      code.continueAt(next);
    }
    code.continueAt(done);
  }

  /** Makes the object and queues its finalizers, and returns the handler for a full heap. */
  private Block queueCopy() {
    Block noRoom = new Block();
    code.catcher = thrower -> thrower.setHandler(noRoom);
    List<Node> actions = new ArrayList<>();
    for (FinalizerBody body : bodies) {
      Node action = loadAction(body);
      boolean copied = body.registration().input(1).valueBased;
      actions.add(copied ? code.add(Op.MATERIALIZE, Kind.REF, 0, action) : action);
    }
    Node copy = code.add(Op.MATERIALIZE, Kind.REF, 0, object);
    code.catcher = null;
    for (Node action : actions) {
      Block next = skipIfNull(action);
      code.call(QUEUE, Kind.VOID, copy, action).label = "the queue, on a cold path";
      code.continueAt(next);
    }
    return noRoom;
  }

  private Block skipIfNull(Node action) {
    Block next = new Block();
    graph.jump(code.branch(IF_ICMPEQ, action, graph.zero(Kind.REF)), next);
    return next;
  }

  private Node loadAction(FinalizerBody body) {
    return code.loadField(Storage.REF, object, offsetOf(body));
  }

  private static int offsetOf(FinalizerBody body) {
    return ~body.registration().id;
  }

  private void replaceRegistration(FinalizerBody body) {
    Node store = graph.node(Op.STORE_FIELD, Kind.VOID, object, body.registration().input(1));
    store.storage = Storage.REF;
    store.immediate = offsetOf(body);
    graph.order();
    for (Block block : graph.blocks) {
      Collections.replaceAll(block.nodes, body.registration(), store);
    }
  }

  private void dissolveObject() {
    Escapes escapes = new Escapes(graph);
    List<Node> all = Objects.requireNonNull(escapes.confined().get(object), "it escapes after all");
    ScalarReplacement.run(graph, Map.of(object, all), escapes.regions);

    EscapeAnalysis.run(graph);
    for (Node unchanged : graph.nodesWith(Op.MATERIALIZE)) {
      unchanged.replaceWith(unchanged.input(0));
    }
    graph.clean();
    Folding.run(graph);
  }
}
