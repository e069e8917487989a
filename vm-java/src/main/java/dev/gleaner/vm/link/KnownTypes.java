package dev.gleaner.vm.link;

import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Specializer;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.Resolution;
import dev.gleaner.vm.runtime.Vm;

/** Simplifies the nodes that depend on an object's class, once the compiler has found that out. */
record KnownTypes(Vm vm) {
  Specializer ofCall(GuestMethod resolved) {
    return (_, call, type) -> {
      GuestMethod selected = Resolution.select(vm.classes.withTypeId(type), resolved);
      // Across packages, a method of the same name need not override a package-private one.
      if (!resolved.isPackagePrivate()
          || GuestClass.packageOf(selected.owner.name)
              .equals(GuestClass.packageOf(resolved.owner.name))) {
        call.call = vm.code.entryOf(selected);
        describeCallee(call, selected);
      }
    };
  }

  /** Tells the compiler what it may know of the method that a call is bound to. */
  void describeCallee(Node call, GuestMethod method) {
    call.label = method;
    call.callee = method.hasCode() ? method : null;
    call.mayLock = !method.hasCode() && !CFunctions.isDeclared(method);
  }

  Specializer ofInstanceOf(GuestClass target) {
    return (graph, test, type) ->
        test.replaceWith(graph.constant(vm.classes.withTypeId(type).isSubtypeOf(target) ? 1 : 0));
  }

  Specializer ofCast(GuestClass target) {
    return (_, check, type) -> {
      if (vm.classes.withTypeId(type).isSubtypeOf(target)) {
        check.replaceWith(check.input(0));
      }
    };
  }

  Specializer ofStoreCheck() {
    return (_, check, type) -> {
      if (takesAnyObject(type)) {
        check.replaceWith(check.input(0));
      }
    };
  }

  boolean takesAnyObject(int arrayType) {
    return vm.classes.withTypeId(arrayType).name.equals("[Ljava/lang/Object;");
  }
}
