package dev.gleaner.compiler.ir;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.Tail;
import org.objectweb.asm.Type;

/** How a value lies in a field or an array element. */
public enum Storage {
  VOID(Kind.VOID, Tail.NONE, "Void"),
  BYTE(Kind.INT, Tail.BYTES, "Byte"),
  CHAR(Kind.INT, Tail.SHORTS, "Char"),
  SHORT(Kind.INT, Tail.SHORTS, "Short"),
  INT(Kind.INT, Tail.INTS, "Int"),
  LONG(Kind.LONG, Tail.LONGS, "Long"),
  FLOAT(Kind.FLOAT, Tail.INTS, "Float"),
  DOUBLE(Kind.DOUBLE, Tail.LONGS, "Double"),
  REF(Kind.REF, Tail.REFERENCES, "Int");

  /** Where an array's elements start, unless they take 8 bytes each. */
  public static final int ELEMENTS = ObjectLayout.LENGTH_OFFSET + Integer.BYTES;

  /** Where elements of 8 bytes start. */
  public static final int WIDE_ELEMENTS = ObjectLayout.LENGTH_OFFSET + Long.BYTES;

  private final Kind kind;
  private final Tail tail;
  private final String accessorSuffix;

  Storage(Kind kind, Tail tail, String accessorSuffix) {
    this.kind = kind;
    this.tail = tail;
    this.accessorSuffix = accessorSuffix;
  }

  public static Storage of(Type guestType) {
    return switch (guestType.getSort()) {
      case Type.VOID -> VOID;
      case Type.BOOLEAN, Type.BYTE -> BYTE;
      case Type.CHAR -> CHAR;
      case Type.SHORT -> SHORT;
      case Type.INT -> INT;
      case Type.LONG -> LONG;
      case Type.FLOAT -> FLOAT;
      case Type.DOUBLE -> DOUBLE;
      default -> REF;
    };
  }

  public Kind kind() {
    return kind;
  }

  public Tail tail() {
    return tail;
  }

  public int bytes() {
    return tail.elementBytes();
  }

  /** Returns the offset of an array's first element. */
  public int elementsOffset() {
    return bytes() == Long.BYTES ? WIDE_ELEMENTS : ELEMENTS;
  }

  /** Returns how the names of the raw accessors for this storage end. */
  public String accessorSuffix() {
    return accessorSuffix;
  }
}
