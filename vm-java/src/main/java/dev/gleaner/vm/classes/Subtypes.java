package dev.gleaner.vm.classes;

import dev.gleaner.api.Memory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A bit matrix in raw memory that answers a type check with one load after the header's. Each class
 * has a row, and each class that code tests against gets a column when that code is linked. Callers
 * hold the linking lock.
 */
public final class Subtypes {
  public static final int ROW_BYTES = 256;

  /** Where the row of an array class holds its component's type id, as an int. */
  public static final int COMPONENT = 0;

  /** Where the row of an array class holds its component's column, as an int. */
  public static final int COMPONENT_COLUMN = 4;

  /** A column that is clear in every row, for a class that has none of its own. */
  public static final int NO_COLUMN = 8 * Byte.SIZE;

  // Only the rows in use become resident.
  private final long rows = Memory.allocate((long) ClassTable.MAX_CLASSES * ROW_BYTES);
  private final Map<GuestClass, List<GuestClass>> subtypes = new HashMap<>();
  private final Map<GuestClass, Integer> columns = new HashMap<>();

  Subtypes() {}

  public long address() {
    return rows;
  }

  /** Returns the bit index at which each row says whether its class is a subtype of this one. */
  public int columnOf(GuestClass target) {
    Integer known = columns.get(target);
    if (known != null) {
      return known;
    }
    int column = NO_COLUMN + 1 + columns.size();
    // An array class lists Object[] among its supertypes, but no other array class.
    boolean listed = target.component == null || target.name.equals("[Ljava/lang/Object;");
    if (!listed || column == ROW_BYTES * Byte.SIZE) {
      return NO_COLUMN;
    }
    columns.put(target, column);
    for (GuestClass subtype : subtypes.getOrDefault(target, List.of())) {
      set(subtype, column);
    }
    return column;
  }

  void add(GuestClass type) {
    Memory.fill(row(type), ROW_BYTES, (byte) 0);
    for (GuestClass supertype : type.supertypes) {
      subtypes.computeIfAbsent(supertype, _ -> new ArrayList<>()).add(type);
      Integer column = columns.get(supertype);
      if (column != null) {
        set(type, column);
      }
    }
    if (type.component != null) {
      Memory.putInt(row(type) + COMPONENT, type.component.typeId);
      Memory.putInt(
          row(type) + COMPONENT_COLUMN,
          type.component.isLeaf() ? NO_COLUMN : columnOf(type.component));
    }
  }

  private long row(GuestClass type) {
    return rows + (long) type.typeId * ROW_BYTES;
  }

  private void set(GuestClass type, int column) {
    long address = row(type) + column / Byte.SIZE;
    Memory.putByte(address, (byte) (Memory.getByte(address) | 1 << (column % Byte.SIZE)));
  }

  void close() {
    Memory.free(rows);
  }
}
