package dev.gleaner.vm.link;

import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.runtime.Vm;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Gives each dynamic call site a static method that does what its bootstrap would have arranged.
 * The JDK's own bootstraps rest on method handles, which do not run here.
 */
public final class CallSites {
  private final Vm vm;
  private final IdentityHashMap<InvokeDynamicInsnNode, GuestMethod> targets =
      new IdentityHashMap<>();
  private final Map<String, GuestMethod> accesses = new HashMap<>();
  private final Map<GuestMethod, GuestMethod> reflectiveCalls = new ConcurrentHashMap<>();

  public CallSites(Vm vm) {
    this.vm = vm;
  }

  GuestMethod targetOf(GuestClass caller, InvokeDynamicInsnNode site) {
    GuestMethod target = targets.get(site);
    if (target == null) {
      target = create(caller, site);
      targets.put(site, target);
    }
    return target;
  }

  private GuestMethod create(GuestClass caller, InvokeDynamicInsnNode site) {
    GuestClass home = vm.classes.load("java/lang/Object");
    return switch (site.bsm.getOwner()) {
      case "java/lang/invoke/LambdaMetafactory" -> {
        String name = caller.name + "$$Lambda$" + targets.size();
        yield vm.classes
            .defineHidden(Lambdas.classFor(name, caller, site), caller)
            .method(Lambdas.FACTORY);
      }
      case "java/lang/invoke/StringConcatFactory" -> Concatenation.of(site).finishIn(home);
      case "java/lang/runtime/ObjectMethods" -> RecordMethods.of(vm.classes, site).finishIn(home);
      case "java/lang/runtime/SwitchBootstraps" -> PatternSwitches.of(site).finishIn(home);
      default ->
          throw LinkageFailure.unsupported(
              "the bootstrap method "
                  + site.bsm.getOwner().replace('/', '.')
                  + "."
                  + site.bsm.getName());
    };
  }

  /** Returns the static method for a call of one of {@code VarHandle}'s access modes. */
  GuestMethod varHandleAccess(MethodInsnNode call) {
    return accesses.computeIfAbsent(
        call.owner + call.name + call.desc,
        _ -> VarHandles.of(call).finishIn(vm.classes.load("java/lang/Object")));
  }

  /** Returns the static method through which reflection calls a method. No safepoint. */
  public GuestMethod reflectiveCall(GuestMethod target) {
    GuestClass home = vm.classes.load("java/lang/Object");
    return reflectiveCalls.computeIfAbsent(target, _ -> ReflectiveCalls.of(target, home));
  }
}
