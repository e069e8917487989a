package dev.gleaner.vm.runtime;

import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Heap;
import dev.gleaner.compiler.Translator;
import dev.gleaner.compiler.host.CodeLoader;
import dev.gleaner.vm.VmOptions;
import dev.gleaner.vm.classes.ClassPath;
import dev.gleaner.vm.classes.ClassTable;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.Patches;
import dev.gleaner.vm.inline.Linkage;
import dev.gleaner.vm.link.CallSites;
import dev.gleaner.vm.link.HostCode;
import dev.gleaner.vm.link.MethodLinker;
import dev.gleaner.vm.link.Shapes;

/** The parts of one running Java program. */
public final class Vm implements AutoCloseable {
  public final Heap heap;
  public final VmOptions options;
  public final ClassPath classPath;
  public final CodeLoader loader;
  public final Translator translator;
  public final ClassTable classes;
  public final HostCode code;
  public final Shapes shapes;
  public final CallSites callSites;
  public final Initialization initialization;
  public final Constants constants;
  public final Strings strings;
  public final Exceptions exceptions;
  public final Backtraces backtraces = new Backtraces();
  public final Monitors monitors = new Monitors();
  public final Threads threads;
  public final Finalization finalization;

  /** Makes the parts. None of them loads a class or touches the heap yet. */
  @SuppressWarnings("NullAway") // The parts only keep this; they use it later.
  public Vm(Heap heap, VmOptions options) {
    this.heap = heap;
    this.options = options;
    classPath = new ClassPath(options.classPath());
    loader = new CodeLoader(heap.fastPaths(), this);
    translator = new Translator(heap, loader, JavaThread.class, options.skippedPasses());
    classes = new ClassTable(heap, classPath, loader, method -> new MethodLinker(this, method));
    code = new HostCode(this);
    shapes = new Shapes(this);
    callSites = new CallSites(this);
    initialization = new Initialization(this);
    constants = new Constants(this);
    strings = new Strings(this);
    exceptions = new Exceptions(this);
    threads = new Threads(this);
    finalization = new Finalization(this);
    loader.copy(Linkage.class);
  }

  /** Returns a static method of the VM's own guest code. */
  public GuestMethod guestMethod(String className, String method) {
    return classes.load(Patches.PACKAGE + className).method(method);
  }

  public GuestClass classOf(int object) {
    return classes.withTypeId(ObjectLayout.typeAt(heap.fastPaths().address(object)));
  }

  /** Frees what lies outside the heap. No guest thread may be left. */
  @Override
  public void close() {
    classes.close();
    classPath.close();
  }
}
