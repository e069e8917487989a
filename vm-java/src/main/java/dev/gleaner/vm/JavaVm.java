package dev.gleaner.vm;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.binding.Heap;
import dev.gleaner.compiler.Explanation;
import dev.gleaner.compiler.runtime.GuestException;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.runtime.JavaThread;
import dev.gleaner.vm.runtime.Vm;
import java.util.List;
import java.util.StringJoiner;

/** Runs a Java program, with every one of its objects in a given heap. */
public final class JavaVm {
  private static final int FEATURE_RELEASE = 25;

  private JavaVm() {}

  /**
   * Runs a program to its end, and then {@linkplain Heap#shutDown shuts the heap down}. Only a
   * daemon thread that is blocked on input can still be attached after that.
   *
   * @return the exit status
   * @throws ConfigurationException if the class path, the main class or its main method is unusable
   * @throws HeapFailure if the collector failed
   */
  public static int run(Heap heap, VmOptions options, String mainClass, List<String> arguments) {
    Vm vm = open(heap, options);
    try {
      return vm.threads.runMain(thread -> runMain(thread, mainClass, arguments));
    } finally {
      if (vm.threads.allEnded()) {
        vm.close();
      }
    }
  }

  /**
   * Returns what the compiler makes of the methods called {@code Class.method}. Nothing runs, so
   * the code has checks for classes that a real run may have initialized by then.
   *
   * @throws ConfigurationException if there is no such method
   */
  public static String explain(Heap heap, VmOptions options, String mainClass, String method) {
    try (Vm vm = open(heap, options)) {
      StringJoiner text = new StringJoiner("\n");
      for (GuestMethod overload : MethodFinder.find(vm, mainClass, method)) {
        text.add(Explanation.of(vm.translator, overload));
      }
      return text.toString();
    }
  }

  private static Vm open(Heap heap, VmOptions options) {
    // Patches and natives name private parts of the JDK, which change between releases.
    if (Runtime.version().feature() != FEATURE_RELEASE) {
      throw new ConfigurationException(
          "Gleaner needs JDK " + FEATURE_RELEASE + ", not " + Runtime.version());
    }
    return new Vm(heap, options);
  }

  private static void runMain(JavaThread thread, String mainClass, List<String> arguments) {
    Vm vm = thread.vm;
    GuestMethod main = MainMethod.of(vm, mainClass);
    // The JDK's start-up counts on these being ready, in this order.
    for (String name :
        List.of(
            "jdk/internal/misc/UnsafeConstants",
            "java/lang/String",
            "java/lang/System",
            "java/lang/Class")) {
      vm.initialization.initialize(thread, vm.classes.load(name));
    }
    thread.call(vm.guestMethod("Launcher", "boot"));
    vm.exceptions.prepare(thread);
    int status = 0;
    try {
      thread.call(main, vm.strings.createAll(thread, arguments));
    } catch (GuestException e) {
      status = 1;
      thread.setTop(0);
      thread.call(vm.guestMethod("Launcher", "reportUncaught"), vm.exceptions.unwrap(thread, e));
    }
    try {
      thread.call(vm.guestMethod("Launcher", "endProgram"));
    } catch (GuestException e) {
      // A heap that stays full has no room to start the shutdown hooks. HotSpot skips them too.
    }
    throw vm.threads.halt(status);
  }
}
