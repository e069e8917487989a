package dev.gleaner.toolkit.sample;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Collector;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.Memory;
import dev.gleaner.api.MutatorContext;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.api.RootKind;
import dev.gleaner.api.RootVisitor;
import dev.gleaner.api.WeakForwarder;
import dev.gleaner.tck.CollectorConformance;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;

/** The kit catches a collector that passes it once a single fault is planted in it. */
class BrokenCollectorsTest {
  /** Stands in for one method. It may change the arguments, and call the real method or not. */
  interface Fault {
    Object call(Object target, Object[] args, Supplier<Object> real);
  }

  private static <T> T tamper(Class<T> type, T target, String name, Fault fault) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, args) -> {
              Supplier<Object> real =
                  () -> {
                    try {
                      return method.invoke(target, args);
                    } catch (InvocationTargetException e) {
                      throw new AssertionError(e.getCause());
                    } catch (IllegalAccessException e) {
                      throw new LinkageError(method.toString(), e);
                    }
                  };
              return method.getName().equals(name) ? fault.call(target, args, real) : real.get();
            }));
  }

  private static CollectorProvider inCreate(Fault fault) {
    return tamper(CollectorProvider.class, Copying.GENERATIONAL, "create", fault);
  }

  private static CollectorProvider inHook(String name, Fault fault) {
    return inCreate(
        (_, args, real) -> {
          args[1] = tamper(Binding.class, (Binding) args[1], name, fault);
          return real.get();
        });
  }

  private static CollectorProvider inAttach(Fault fault) {
    return inCreate(
        (_, _, real) -> tamper(Collector.class, (Collector) real.get(), "attach", fault));
  }

  private static CollectorProvider inMutator(String name, Fault fault) {
    return inAttach(
        (_, _, real) -> tamper(MutatorContext.class, (MutatorContext) real.get(), name, fault));
  }

  /** Reports one kind of root as a weaker one. */
  private static CollectorProvider weakening(RootKind kind, RootKind to) {
    return inHook(
        "scanRoots",
        (binding, args, real) -> {
          if (args[0] == to) {
            ((Binding) binding).scanRoots(kind, (RootVisitor) args[1]);
          }
          return args[0] == kind ? null : real.get();
        });
  }

  private static AbstractThrowableAssert<?, ?> failureOf(
      CollectorProvider broken, Consumer<CollectorConformance> check) {
    CollectorConformance kit =
        new CollectorConformance() {
          @Override
          public CollectorProvider provider() {
            return broken;
          }
        };
    return assertThatThrownBy(() -> check.accept(kit)).isInstanceOf(AssertionError.class);
  }

  private static AbstractThrowableAssert<?, ?> randomFailureOf(CollectorProvider broken) {
    return failureOf(broken, CollectorConformance::oneMutatorMatchesTheModelUnderStress)
        .hasMessageContaining("-Dgleaner.tck.seed=");
  }

  @Test
  void lostBarrier() {
    randomFailureOf(inMutator("writeBarrier", (_, _, _) -> null))
        .hasMessageContaining("bad edges after collection");
  }

  @Test
  void movedPin() {
    failureOf(
            weakening(RootKind.PINNED, RootKind.MOVABLE),
            CollectorConformance::oneMutatorMatchesTheModel)
        .hasMessageContaining("moved although it is pinned");
  }

  @Test
  void pinThatIsNotTransitive() {
    CollectorProvider broken = weakening(RootKind.TRANSITIVELY_PINNED, RootKind.PINNED);
    randomFailureOf(broken).hasMessageContaining("moved although it is preserved");
    failureOf(broken, CollectorConformance::aYoungObjectBehindOldPreservedOnesStaysInPlace)
        .hasMessageContaining("preserved closure moved");
  }

  @Test
  void staleWeakReference() {
    randomFailureOf(
            inHook(
                "forwardWeak",
                (_, args, real) -> {
                  args[0] = (WeakForwarder) ref -> ref;
                  return real.get();
                }))
        .hasMessageContaining("a weak reference points to");
  }

  @Test
  void memoryNotZeroed() {
    randomFailureOf(
            inAttach(
                (collector, _, attach) ->
                    tamper(
                        MutatorContext.class,
                        (MutatorContext) attach.get(),
                        "allocate",
                        (_, _, allocate) -> {
                          int ref = (Integer) allocate.get();
                          long object = ObjectLayout.address(((Collector) collector).base(), ref);
                          Memory.putInt(object + 12, -1);
                          return ref;
                        })))
        .hasMessageContaining("new memory is not zero");
  }

  @Test
  void limitOverrun() {
    CollectorProvider broken =
        inCreate(
            (_, args, real) -> {
              CollectorConfig c = (CollectorConfig) args[0];
              args[0] =
                  new CollectorConfig(0, 4 * c.maxBytes(), 1, c.verify(), c.stress(), c.options());
              return real.get();
            });
    failureOf(broken, CollectorConformance::oneMutatorMatchesTheModel)
        .hasMessageContaining("past the limit");
  }
}
