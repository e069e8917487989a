package dev.gleaner.tck;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.gleaner.api.Capability;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.TestAbortedException;

/**
 * Runs each check of a {@link Capability#ONE_PER_PROCESS} collector in a new JVM, with this one's
 * flags and class path. The test class and the check must take no arguments.
 */
final class OwnProcess implements InvocationInterceptor {
  private static final int SKIPPED = 77;

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    if (((Checks) context.getRequiredTestInstance()).has(Capability.ONE_PER_PROCESS)) {
      invocation.skip();
      run(context.getRequiredTestClass(), method.getExecutable());
    } else {
      invocation.proceed();
    }
  }

  private static void run(Class<?> test, Method check) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("-D" + RandomRun.SEED_PROPERTY + "=" + RandomRun.seed());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(OwnProcess.class.getName(), test.getName(), check.getName()));
    Path log = Files.createTempFile("gleaner-tck", ".log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      int status = process.waitFor();
      String output = Files.readString(log);
      assumeFalse(status == SKIPPED, output);
      assertEquals(0, status, output + "the exit status");
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  /** Takes the names of a test class and of one of its checks. */
  static void main(String[] args) throws Throwable {
    Constructor<?> constructor = Class.forName(args[0]).getDeclaredConstructor();
    constructor.setAccessible(true);
    Object test = constructor.newInstance();
    Method check = ReflectionSupport.findMethod(test.getClass(), args[1]).orElseThrow();
    check.setAccessible(true);
    try {
      check.invoke(test);
    } catch (InvocationTargetException e) {
      if (!(e.getCause() instanceof TestAbortedException skipped)) {
        throw e;
      }
      System.out.print(skipped.getMessage());
      System.exit(SKIPPED);
    }
  }
}
