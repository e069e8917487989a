package example.lisp;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Sizes;
import dev.gleaner.binding.FinalizerMode;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.embed.Field;
import dev.gleaner.embed.Global;
import dev.gleaner.embed.HeapExhaustedException;
import dev.gleaner.embed.HeapThread;
import dev.gleaner.embed.ManagedHeap;
import dev.gleaner.embed.ObjectType;
import dev.gleaner.embed.Scope;
import dev.gleaner.embed.Value;
import dev.gleaner.embed.ValueStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The evaluator. An environment is a list of pairs of name and value. */
public final class Lisp {
  /** A function of the host, with its number of parameters. */
  private record Primitive(int arity, Function<List<Value>, Value> body) {}

  private final HeapThread thread;
  private final Data data;
  private final ObjectType primitive;
  private final Field index;
  private final List<Primitive> primitives = new ArrayList<>();
  private final Map<String, Global> globals = new HashMap<>();

  /** The form and the environment of each call, which must outlive the scope of a tail call. */
  private final ValueStack frames;

  private Lisp(ManagedHeap heap) {
    thread = heap.thread();
    data = new Data(heap);
    frames = thread.stack();
    primitive = heap.type("primitive").fields(Field.Kind.INT, "index").define();
    index = primitive.field("index");
    definePrimitives(new Buffers(heap, data));
  }

  /** Runs a file, on the collector that {@code -Dgleaner.gc} names, under {@code -Dstress=SIZE}. */
  public static void main(String[] args) throws IOException {
    long stress = Sizes.parse("stress", System.getProperty("stress", "0"));
    HeapOptions options = new HeapOptions().maxBytes(32 << 20).stress(stress).verify(stress > 0);
    // With one thread, finalizers need no locks.
    try (ManagedHeap heap =
            ManagedHeap.open(ManagedHeap.select(null), options, FinalizerMode.MUTATOR);
        var _ = heap.attach()) {
      new Lisp(heap).run(Files.readString(Path.of(args[0])));
    } catch (LispError | ConfigurationException | HeapExhaustedException e) {
      System.err.println("lisp: " + e.getMessage());
      System.exit(1);
    }
  }

  private void run(String text) {
    for (Reader reader = new Reader(data, text); reader.hasNext(); ) {
      try (var _ = thread.scope()) {
        evaluate(reader.next(), Value.NULL);
      }
    }
  }

  private Value evaluate(Value form, Value environment) {
    int frame = frames.size();
    frames.push(form);
    frames.push(environment);
    while (true) {
      try (Scope scope = thread.scope()) {
        Value result = step(frame);
        if (result != null) {
          frames.truncate(frame);
          return scope.closeWith(result);
        }
      }
    }
  }

  /** Returns the value of a frame's form, or null after putting a tail call in its place. */
  private @Nullable Value step(int frame) {
    Value form = frames.get(frame);
    Value environment = frames.get(frame + 1);
    if (!form.is(data.pair)) {
      return form.is(data.symbol) ? lookUp(form, environment) : form;
    }
    Value head = data.car(form);
    Value rest = data.cdr(form);
    return switch (head.is(data.symbol) ? data.show(head) : "") {
      case "quote" -> data.car(rest);
      case "lambda" -> {
        Value closure = thread.allocate(data.closure);
        closure.set(data.code, rest);
        closure.set(data.environment, environment);
        yield closure;
      }
      case "define" -> {
        define(data.show(data.car(rest)), evaluate(data.car(data.cdr(rest)), environment));
        yield Value.NULL;
      }
      case "set!" -> {
        Value binding = bindingOf(data.car(rest), environment);
        if (binding.isNull()) {
          throw new LispError(data.show(data.car(rest)) + " is no local variable");
        }
        data.setCdr(binding, evaluate(data.car(data.cdr(rest)), environment));
        yield Value.NULL;
      }
      case "if" -> {
        Value arms = data.cdr(rest);
        boolean holds = !evaluate(data.car(rest), environment).isNull();
        frames.set(frame, data.car(holds ? arms : data.cdr(arms)));
        yield null;
      }
      default -> {
        List<Value> arguments = new ArrayList<>();
        data.items(rest).forEach(argument -> arguments.add(evaluate(argument, environment)));
        yield apply(evaluate(head, environment), arguments, frame);
      }
    };
  }

  private @Nullable Value apply(Value function, List<Value> arguments, int frame) {
    if (function.is(primitive)) {
      Primitive host = primitives.get(function.getInt(index));
      checkArity(host.arity(), arguments);
      return host.body().apply(arguments);
    }
    Value code = data.expect(data.closure, function).get(data.code);
    Value environment = function.get(data.environment);
    List<Value> parameters = data.items(data.car(code));
    checkArity(parameters.size(), arguments);
    for (int i = 0; i < parameters.size(); i++) {
      environment = data.cons(data.cons(parameters.get(i), arguments.get(i)), environment);
    }
    Value body = data.cdr(code);
    for (; !data.cdr(body).isNull(); body = data.cdr(body)) {
      evaluate(data.car(body), environment);
    }
    frames.set(frame, data.car(body));
    frames.set(frame + 1, environment);
    return null;
  }

  private static void checkArity(int arity, List<Value> arguments) {
    if (arguments.size() != arity) {
      throw new LispError("expected " + arity + " arguments, not " + arguments.size());
    }
  }

  private Value bindingOf(Value name, Value environment) {
    for (Value rest = environment; !rest.isNull(); rest = data.cdr(rest)) {
      Value binding = data.car(rest);
      if (data.car(binding).isSame(name)) {
        return binding;
      }
    }
    return Value.NULL;
  }

  private Value lookUp(Value name, Value environment) {
    Value binding = bindingOf(name, environment);
    if (!binding.isNull()) {
      return data.cdr(binding);
    }
    Global global = globals.get(data.show(name));
    if (global == null) {
      throw new LispError(data.show(name) + " is not defined");
    }
    return global.get();
  }

  private void define(String name, Value value) {
    globals.computeIfAbsent(name, _ -> thread.global(Value.NULL)).set(value);
  }

  private void define(String name, int arity, Function<List<Value>, Value> body) {
    Value function = thread.allocate(primitive);
    function.setInt(index, primitives.size());
    primitives.add(new Primitive(arity, body));
    define(name, function);
  }

  private int number(List<Value> arguments, int position) {
    if (!arguments.get(position).isImmediate()) {
      throw new LispError(data.show(arguments.get(position)) + " is no number");
    }
    return arguments.get(position).asInt();
  }

  private static Value integer(long value) {
    if (value < Value.MIN_IMMEDIATE || value > Value.MAX_IMMEDIATE) {
      throw new LispError(value + " is too large");
    }
    return Value.of((int) value);
  }

  private static Value truth(boolean holds) {
    return holds ? Value.of(1) : Value.NULL;
  }

  private void definePrimitives(Buffers buffers) {
    define("+", 2, a -> integer((long) number(a, 0) + number(a, 1)));
    define("-", 2, a -> integer((long) number(a, 0) - number(a, 1)));
    define("*", 2, a -> integer((long) number(a, 0) * number(a, 1)));
    define("<", 2, a -> truth(number(a, 0) < number(a, 1)));
    define("eq?", 2, a -> truth(a.get(0).isSame(a.get(1))));
    define("cons", 2, a -> data.cons(a.get(0), a.get(1)));
    define("car", 1, a -> data.car(a.get(0)));
    define("cdr", 1, a -> data.cdr(a.get(0)));
    define("symbol", 2, a -> data.intern(data.show(a.get(0)) + data.show(a.get(1))));
    define("symbol-count", 0, _ -> Value.of(data.symbolCount()));
    define("make-buffer", 1, a -> buffers.make(number(a, 0)));
    define("buffer-count", 0, _ -> Value.of(buffers.openCount()));
    define("peek", 2, a -> Value.of(buffers.memoryOf(a.get(0)).get(JAVA_BYTE, number(a, 1))));
    define(
        "poke",
        3,
        a -> {
          buffers.memoryOf(a.get(0)).set(JAVA_BYTE, number(a, 1), (byte) number(a, 2));
          return Value.NULL;
        });
    define(
        "print",
        1,
        a -> {
          System.out.println(data.show(a.get(0)));
          return Value.NULL;
        });
    define(
        "collect",
        0,
        _ -> {
          thread.collect();
          return Value.NULL;
        });
  }
}
