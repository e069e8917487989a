package dev.gleaner.toolkit.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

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
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.Test;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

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

  abstract static class Broken extends CollectorConformance {
    private final CollectorProvider provider;

    Broken(CollectorProvider provider) {
      this.provider = provider;
    }

    @Override
    public CollectorProvider provider() {
      return provider;
    }
  }

  /** Runs checks as a build would, and returns the summary. */
  private static TestExecutionSummary run(Class<?> suite, int timeoutSeconds, String... checks) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(Stream.of(checks).map(check -> selectMethod(suite, check)).toList())
                .configurationParameter("gleaner.tck.seed", "5")
                .configurationParameter("gleaner.tck.timeout", Integer.toString(timeoutSeconds))
                .build(),
            listener);
    return listener.getSummary();
  }

  private static AbstractStringAssert<?> onlyFailure(TestExecutionSummary summary) {
    assertThat(summary.getFailures()).hasSize(1);
    return assertThat(summary.getFailures().getFirst().getException().getMessage());
  }

  private static AbstractStringAssert<?> failureOf(Class<?> suite, String check) {
    return onlyFailure(run(suite, 120, check))
        .endsWith("-Dgleaner.tck.seed=5 -Dtest='" + suite.getName() + "#" + check + "'");
  }

  static class LostBarrier extends Broken {
    LostBarrier() {
      super(inMutator("writeBarrier", (_, _, _) -> null));
    }
  }

  @Test
  void lostBarrier() {
    failureOf(LostBarrier.class, "everyKindOfStoreIntoAnOldObjectIsRemembered")
        .contains("after a writeBarrier", "offset 20 of 0x", "path: a movable root -> 0x");
  }

  static class LostCopyBarrier extends Broken {
    LostCopyBarrier() {
      super(inMutator("copyBarrier", (_, _, _) -> null));
    }
  }

  @Test
  void lostCopyBarrier() {
    failureOf(LostCopyBarrier.class, "everyKindOfStoreIntoAnOldObjectIsRemembered")
        .contains("after a copyBarrier");
  }

  static class MovedPin extends Broken {
    MovedPin() {
      super(weakening(RootKind.PINNED, RootKind.MOVABLE));
    }
  }

  @Test
  void movedPin() {
    failureOf(MovedPin.class, "oneMutatorMatchesTheModel")
        .contains(
            "with seed 5, object ",
            "moved although it is pinned",
            "path: a pinned root -> object ");
  }

  static class ShallowPin extends Broken {
    ShallowPin() {
      super(weakening(RootKind.TRANSITIVELY_PINNED, RootKind.PINNED));
    }
  }

  @Test
  void pinThatIsNotTransitive() {
    failureOf(ShallowPin.class, "aYoungObjectBehindOldPreservedOnesStaysInPlace")
        .contains("an object in a preserved closure moved")
        .containsPattern("path: a transitively pinned root -> .*, offset 8 -> .*, offset 12 -> ");
  }

  static class StaleWeakReference extends Broken {
    StaleWeakReference() {
      super(
          inHook(
              "forwardWeak",
              (_, args, real) -> {
                args[0] = (WeakForwarder) ref -> ref;
                return real.get();
              }));
    }
  }

  @Test
  void staleWeakReference() {
    failureOf(StaleWeakReference.class, "aWeakReferenceFollowsItsReferentAndThenClears")
        .contains("a weak reference is stale: expected 0x", "no root leads to it");
  }

  static class DirtyMemory extends Broken {
    DirtyMemory() {
      super(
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
                      })));
    }
  }

  @Test
  void memoryNotZeroed() {
    failureOf(DirtyMemory.class, "oneMutatorMatchesTheModel")
        .containsPattern("object \\d+ .*: new memory is not zero at offset 12");
  }

  static class LimitOverrun extends Broken {
    LimitOverrun() {
      super(
          inCreate(
              (_, args, real) -> {
                CollectorConfig c = (CollectorConfig) args[0];
                args[0] =
                    new CollectorConfig(
                        0, 4 * c.maxBytes(), 1, c.verify(), c.stress(), c.options());
                return real.get();
              }));
    }
  }

  @Test
  void limitOverrun() {
    failureOf(LimitOverrun.class, "aHeapRecoversFromExhaustionAgainAndAgain")
        .contains("live bytes fit, past the limit of 4194304");
  }

  static class Crash extends Broken {
    Crash() {
      super(inMutator("collect", (_, _, _) -> Memory.getLong(8)));
    }
  }

  @Test
  void aCrashFailsOneCheckAndTheRestGoOn() throws IOException {
    TestExecutionSummary summary =
        run(
            Crash.class,
            120,
            "aSoftReferenceGivesWayOnlyBeforeExhaustion",
            "absurdRequestsFailPromptlyAndHarmNothing",
            "largeObjectsOfGrowingSizeAlwaysFindAPlace");
    assertThat(summary.getTestsSucceededCount()).isEqualTo(2);
    String report =
        onlyFailure(summary).contains("JVM crashed", "SIGSEGV", "Memory.getLong").actual();
    Files.delete(Path.of(report.replaceFirst("(?s).*# (\\S*hs_err\\S*).*", "$1")));
  }

  static class Hang extends Broken {
    Hang() {
      super(inHook("resumeTheWorld", (_, _, _) -> new CompletableFuture<>().join()));
    }
  }

  @Test
  void aHangFailsWithTheThreadsStacks() {
    String check = "aSoftReferenceGivesWayOnlyBeforeExhaustion";
    onlyFailure(run(Hang.class, 3, check))
        .contains("did not end in 3 s", "Thread '" + check + "' is ", "    at ");
  }
}
