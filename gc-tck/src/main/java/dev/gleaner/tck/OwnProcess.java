package dev.gleaner.tck;

import java.lang.reflect.Method;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.opentest4j.TestAbortedException;

/** Has JUnit hand each check to {@link Workers}. */
final class OwnProcess implements InvocationInterceptor {
  private static final String DEFAULT_TIMEOUT_SECONDS = "120";

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    if (context.getConfigurationParameter("gleaner.tck.fork").orElse("").equals("false")) {
      invocation.proceed();
      return;
    }
    invocation.skip();
    String seed = context.getConfigurationParameter(RandomRun.SEED_PROPERTY).orElse("1");
    String check = method.getExecutable().getName();
    Outcome outcome = workers(context, seed).run(check);
    switch (outcome.verdict()) {
      case PASSED -> System.out.print(outcome.report());
      case SKIPPED -> throw new TestAbortedException(outcome.report().strip());
      case FAILED ->
          throw new AssertionError(
              "%sReplay with -D%s=%s -Dtest='%s#%s'"
                  .formatted(
                      outcome.report(),
                      RandomRun.SEED_PROPERTY,
                      seed,
                      context.getRequiredTestClass().getName(),
                      check));
    }
  }

  /** The store of the test class closes them after its last check. */
  private static Workers workers(ExtensionContext context, String seed) {
    String timeout =
        context.getConfigurationParameter("gleaner.tck.timeout").orElse(DEFAULT_TIMEOUT_SECONDS);
    return context
        .getParent()
        .orElseThrow()
        .getStore(Namespace.create(OwnProcess.class))
        .getOrComputeIfAbsent(
            context.getRequiredTestClass(),
            suite ->
                new Workers(
                    suite.asSubclass(Checks.class),
                    System.getProperty("java.class.path"),
                    Map.of(RandomRun.SEED_PROPERTY, seed),
                    Integer.parseInt(timeout)),
            Workers.class);
  }
}
