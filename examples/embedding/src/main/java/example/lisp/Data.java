package example.lisp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gleaner.api.Tail;
import dev.gleaner.binding.WeakTable;
import dev.gleaner.embed.Field;
import dev.gleaner.embed.HeapThread;
import dev.gleaner.embed.ManagedHeap;
import dev.gleaner.embed.ObjectType;
import dev.gleaner.embed.Value;
import dev.gleaner.embed.Weak;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The Lisp's objects. Integers are immediates, and the empty list is null. */
final class Data {
  final HeapThread thread;
  final ObjectType pair;
  final ObjectType symbol;
  final ObjectType closure;
  final Field code;
  final Field environment;

  private final Field car;
  private final Field cdr;

  /** Weak, so that a symbol which no code or data mentions is collected. */
  private final Map<String, Weak> symbols = new HashMap<>();

  Data(ManagedHeap heap) {
    thread = heap.thread();
    pair = heap.type("pair").fields(Field.Kind.VALUE, "car", "cdr").define();
    car = pair.field("car");
    cdr = pair.field("cdr");
    symbol = heap.type("symbol").tail(Tail.BYTES).define();
    closure = heap.type("closure").fields(Field.Kind.VALUE, "code", "environment").define();
    code = closure.field("code");
    environment = closure.field("environment");
  }

  Value cons(Value first, Value rest) {
    Value cell = thread.allocate(pair);
    cell.set(car, first);
    cell.set(cdr, rest);
    return cell;
  }

  Value car(Value cell) {
    return expect(pair, cell).get(car);
  }

  Value cdr(Value cell) {
    return expect(pair, cell).get(cdr);
  }

  void setCdr(Value cell, Value rest) {
    cell.set(cdr, rest);
  }

  Value list(List<Value> items) {
    Value list = Value.NULL;
    for (Value item : items.reversed()) {
      list = cons(item, list);
    }
    return list;
  }

  List<Value> items(Value list) {
    List<Value> items = new ArrayList<>();
    for (Value rest = list; !rest.isNull(); rest = cdr(rest)) {
      items.add(car(rest));
    }
    return items;
  }

  Value expect(ObjectType type, Value value) {
    if (!value.is(type)) {
      throw new LispError(show(value) + " is no " + type);
    }
    return value;
  }

  Value intern(String name) {
    Weak entry = symbols.get(name);
    Value known = entry == null ? Value.NULL : entry.get();
    if (!known.isNull()) {
      return known;
    }
    byte[] bytes = name.getBytes(UTF_8);
    Value made = thread.allocate(symbol, bytes.length);
    made.setBytes(0, bytes);
    Weak weak = thread.weak(made, WeakTable.Strength.WEAK);
    symbols.put(name, weak);
    thread.onFinalize(
        made,
        _ -> {
          symbols.remove(name, weak);
          weak.close();
        });
    return made;
  }

  int symbolCount() {
    return symbols.size();
  }

  String show(Value value) {
    if (value.isImmediate()) {
      return Integer.toString(value.asInt());
    }
    if (value.is(symbol)) {
      return new String(value.getBytes(), UTF_8);
    }
    if (value.isObject() && !value.is(pair)) {
      return "#<" + value.type() + ">";
    }
    StringJoiner text = new StringJoiner(" ", "(", ")");
    Value rest = value;
    for (; rest.is(pair); rest = cdr(rest)) {
      text.add(show(car(rest)));
    }
    return (rest.isNull() ? text : text.add(".").add(show(rest))).toString();
  }
}
