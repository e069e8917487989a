package dev.gleaner.embed;

import dev.gleaner.api.ObjectLayout;

/** A field of one {@link ObjectType}. */
public final class Field {
  /** What a field holds. It starts as zero or null. */
  public enum Kind {
    /** Any {@link Value}: an object, null or an immediate. */
    VALUE(ObjectLayout.SLOT_BYTES),
    INT(Integer.BYTES),
    LONG(Long.BYTES),
    DOUBLE(Double.BYTES);

    final int bytes;

    Kind(int bytes) {
      this.bytes = bytes;
    }
  }

  final ObjectType owner;
  final Kind kind;

  private final String name;
  private final int offset;

  Field(ObjectType owner, String name, Kind kind, int offset) {
    this.owner = owner;
    this.name = name;
    this.kind = kind;
    this.offset = offset;
  }

  /** Returns the offset by which the raw API knows this field. */
  public int offset() {
    return offset;
  }

  @Override
  public String toString() {
    return owner + "." + name;
  }
}
