package example.lisp;

import dev.gleaner.embed.Field;
import dev.gleaner.embed.ManagedHeap;
import dev.gleaner.embed.ObjectType;
import dev.gleaner.embed.Value;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Native memory that the Lisp's objects own, and that their finalizers free. */
final class Buffers {
  private final Data data;
  private final ObjectType buffer;
  private final Field id;
  private final Map<Long, MemorySegment> open = new HashMap<>();
  private long made;

  Buffers(ManagedHeap heap, Data data) {
    this.data = data;
    buffer = heap.type("buffer").fields(Field.Kind.LONG, "id").define();
    id = buffer.field("id");
  }

  @SuppressWarnings("MustBeClosedChecker") // The finalizer closes the arena.
  Value make(int bytes) {
    Value owner = data.thread.allocate(buffer);
    Arena arena = Arena.ofConfined();
    open.put(++made, arena.allocate(bytes));
    owner.setLong(id, made);
    data.thread.onFinalize(
        owner,
        dead -> {
          open.remove(dead.getLong(id));
          arena.close();
          data.thread.addExternalBytes(-bytes);
        });
    // The owner is tiny, so the heap alone would see no reason to collect.
    data.thread.addExternalBytes(bytes);
    return owner;
  }

  MemorySegment memoryOf(Value owner) {
    return Objects.requireNonNull(open.get(data.expect(buffer, owner).getLong(id)));
  }

  int openCount() {
    return open.size();
  }
}
