package dev.gleaner.compiler.ir;

import org.objectweb.asm.tree.MethodNode;

/** A guest method that has bytecode. Its {@code toString} names it in messages. */
public interface SourceMethod {
  /** Returns the code, free of subroutines. The compiler does not change it. */
  MethodNode code();

  /** Returns the internal name of the class that declares it. */
  String ownerName();

  /** Tells whether stack traces leave this method out. */
  boolean isHidden();

  /**
   * Tells whether this opens a region or registers a finalizer for its caller, so that inlining it
   * pays even if it is not small.
   */
  boolean managesLifetimes();

  /** Returns what gives meaning to the names in this method's code. */
  Linker linker();
}
