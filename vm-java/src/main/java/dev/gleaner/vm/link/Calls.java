package dev.gleaner.vm.link;

import dev.gleaner.api.Memory;
import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.HostMethods;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.compiler.runtime.Access;
import dev.gleaner.vm.inline.Linkage;

/** The host methods that linked code calls. */
final class Calls {
  static final HostMethods LINKAGE = new HostMethods(Linkage.class);
  static final HostMethods MEMORY = new HostMethods(Memory.class);

  static final HostCall SHAPE_OF = LINKAGE.call("shapeOf", Effect.NONE);
  static final HostCall INITIALIZE = LINKAGE.guarded("initialize", Effect.CHECKS);
  static final HostCall PREPARE_NEW = LINKAGE.guarded("prepareNew", Effect.CHECKS);
  static final HostCall CONSTANT = LINKAGE.guarded("constant", Effect.THROWS);
  static final HostCall CLASS_OF = LINKAGE.guarded("classOf", Effect.THROWS);
  static final HostCall IS_EXACTLY = LINKAGE.call("isExactly", Effect.NONE);
  static final HostCall IS_LISTED = LINKAGE.call("isListed", Effect.NONE);
  static final HostCall IS_INSTANCE = LINKAGE.call("isInstance", Effect.NONE);
  static final HostCall CAST_EXACTLY = LINKAGE.call("castExactly", Effect.CHECKS);
  static final HostCall CAST_LISTED = LINKAGE.call("castListed", Effect.CHECKS);
  static final HostCall CHECK_STORE = LINKAGE.call("checkStore", Effect.THROWS);
  static final HostCall LOCK = LINKAGE.guarded("lock", Effect.WRITES);
  static final HostCall UNLOCK = LINKAGE.call("unlock", Effect.WRITES);
  static final HostCall WRAP = LINKAGE.call("wrap", Effect.WRITES);
  static final HostCall UNWRAP = LINKAGE.guarded("unwrap", Effect.WRITES);
  static final HostCall FAIL = LINKAGE.call("fail", Effect.THROWS);

  static final HostCall ADDRESS = new HostMethods(Access.class).call("address", Effect.NONE);

  private Calls() {}

  /** Reads raw memory. */
  static Node load(Assembler code, Storage storage, Node address) {
    return code.call(
        MEMORY.call("get" + storage.accessorSuffix(), Effect.NONE), storage.kind(), address);
  }

  /** Writes raw memory, with no barrier. */
  static Node store(Assembler code, Storage storage, Node address, Node value) {
    return code.call(
        MEMORY.call("put" + storage.accessorSuffix(), Effect.WRITES), Kind.VOID, address, value);
  }

  /** Adds one of {@code VarHandle}'s fences, which make a plain access a volatile one. */
  static Node fence(Assembler code, String name) {
    return code.call(
        HostCall.of("java/lang/invoke/VarHandle", name, "()V", HostCall.Hidden.NONE, Effect.WRITES),
        Kind.VOID);
  }
}
