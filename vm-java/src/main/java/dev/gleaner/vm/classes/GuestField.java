package dev.gleaner.vm.classes;

import dev.gleaner.compiler.ir.Storage;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/** A field, with its place. */
public final class GuestField {
  public final GuestClass owner;
  public final FieldNode node;
  public final Storage storage;

  /** The offset in an instance or, for a static field, the address outside the heap. */
  long place;

  GuestField(GuestClass owner, FieldNode node) {
    this.owner = owner;
    this.node = node;
    storage = Storage.of(Type.getType(node.desc));
  }

  public boolean is(int flag) {
    return (node.access & flag) != 0;
  }

  /** Returns the offset in an instance or, for a static field, the address. */
  public long place() {
    return place;
  }

  @Override
  public String toString() {
    return owner + "." + node.name;
  }
}
