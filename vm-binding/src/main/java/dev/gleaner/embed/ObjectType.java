package dev.gleaner.embed;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.Tail;
import dev.gleaner.api.TypeTable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A kind of object in one heap: its fields, and perhaps a tail of elements, as an array has. */
public final class ObjectType {
  final ManagedHeap heap;

  private final int id;
  private final String name;
  private final Tail tail;
  private final int tailOffset;
  private final Map<String, Field> fields = new LinkedHashMap<>();

  private ObjectType(Builder builder, int id, int tailOffset, Map<String, Integer> offsets) {
    this.id = id;
    this.tailOffset = tailOffset;
    heap = builder.heap;
    name = builder.name;
    tail = builder.tail;
    offsets.forEach(
        (field, offset) ->
            fields.put(
                field,
                new Field(this, field, Objects.requireNonNull(builder.kinds.get(field)), offset)));
  }

  /** Returns the id by which the raw API knows this type. */
  public int id() {
    return id;
  }

  public Tail tail() {
    return tail;
  }

  int tailOffset() {
    return tailOffset;
  }

  /**
   * Returns a field by its name. Keep it, since looking it up is slower than using it.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Field field(String field) {
    Field found = fields.get(field);
    if (found == null) {
      throw new IllegalArgumentException(
          name + " has no field '" + field + "'; it has " + fields.keySet());
    }
    return found;
  }

  @Override
  public String toString() {
    return name;
  }

  /** Collects a type's fields. */
  public static final class Builder {
    private final ManagedHeap heap;
    private final String name;
    private final Map<String, Field.Kind> kinds = new LinkedHashMap<>();
    private Tail tail = Tail.NONE;

    Builder(ManagedHeap heap, String name) {
      this.heap = heap;
      this.name = name;
    }

    /** Adds fields of one kind. */
    public Builder fields(Field.Kind kind, String... names) {
      for (String field : names) {
        if (kinds.putIfAbsent(field, Objects.requireNonNull(kind)) != null) {
          throw new IllegalArgumentException(name + " has the field '" + field + "' already");
        }
      }
      return this;
    }

    /** Gives each object as many elements as are asked for when it is allocated. */
    public Builder tail(Tail elements) {
      tail = Objects.requireNonNull(elements);
      return this;
    }

    public ObjectType define() {
      return heap.define(this);
    }

    /** Takes a wide field wherever one is aligned, so that at most one gap is left. */
    ObjectType defineIn(TypeTable table) {
      Deque<String> wide = new ArrayDeque<>();
      Deque<String> narrow = new ArrayDeque<>();
      kinds.forEach((field, kind) -> (kind.bytes == Long.BYTES ? wide : narrow).add(field));
      Map<String, Integer> offsets = new LinkedHashMap<>();
      IntStream.Builder slots = IntStream.builder();
      int offset = ObjectLayout.HEADER_BYTES + (tail == Tail.NONE ? 0 : Integer.BYTES);
      while (!wide.isEmpty() || !narrow.isEmpty()) {
        String field = offset % Long.BYTES == 0 && !wide.isEmpty() ? wide.poll() : narrow.poll();
        Field.Kind kind = field == null ? null : kinds.get(field);
        if (field != null) {
          offsets.put(field, offset);
        }
        if (kind == Field.Kind.VALUE) {
          slots.add(offset);
        }
        offset += kind == null ? Integer.BYTES : kind.bytes;
      }
      offset += tail == Tail.LONGS ? offset % Long.BYTES : 0;
      return new ObjectType(
          this, table.define(offset, tail, slots.build().toArray()), offset, offsets);
    }
  }
}
