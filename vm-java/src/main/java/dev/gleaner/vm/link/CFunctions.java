package dev.gleaner.vm.link;

import static dev.gleaner.api.ObjectLayout.NULL;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import dev.gleaner.api.Capability;
import dev.gleaner.compiler.host.CodeLoader;
import dev.gleaner.compiler.host.HostClass;
import dev.gleaner.compiler.ir.Effect;
import dev.gleaner.compiler.ir.HostMethods;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.guest.CFunction;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.runtime.JavaThread;
import dev.gleaner.vm.runtime.Vm;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AnnotationNode;

/** Binds {@link CFunction} methods to C. The public methods serve the code that this generates. */
public final class CFunctions {
  private static final String ANNOTATION = Type.getDescriptor(CFunction.class);
  private static final Type HANDLE = Type.getType(MethodHandle.class);
  private static final Type THREAD = Type.getType(JavaThread.class);
  private static final HostMethods OWN = new HostMethods(CFunctions.class);

  private final Vm vm;

  /** By the name of the host class that calls each. */
  private final Map<String, MethodHandle> handles = new ConcurrentHashMap<>();

  CFunctions(Vm vm) {
    this.vm = vm;
  }

  static boolean isDeclared(GuestMethod method) {
    return method.is(ACC_NATIVE) && annotationOf(method) != null;
  }

  private static @Nullable AnnotationNode annotationOf(GuestMethod method) {
    List<AnnotationNode> all = method.node.visibleAnnotations;
    for (int i = 0; all != null && i < all.size(); i++) {
      if (all.get(i).desc.equals(ANNOTATION)) {
        return all.get(i);
      }
    }
    return null;
  }

  /** Returns an element of the annotation, or the empty string. */
  private static String element(GuestMethod method, String name) {
    List<Object> pairs = Objects.requireNonNull(annotationOf(method)).values;
    for (int i = 0; pairs != null && i < pairs.size(); i += 2) {
      if (pairs.get(i).equals(name)) {
        return (String) pairs.get(i + 1);
      }
    }
    return "";
  }

  /**
   * Writes a method's code from its published top to its return, or else nothing and returns why.
   */
  @Nullable LinkageFailure bind(
      GuestMethod method, String className, ClassWriter writer, GeneratorAdapter code) {
    MethodHandle handle;
    try {
      handle = downcall(method);
    } catch (LinkageFailure e) {
      return e;
    }
    handles.put(className.replace('/', '.'), handle);
    Type self = Type.getObjectType(className);
    writer.visitField(ACC_STATIC | ACC_FINAL, "function", HANDLE.getDescriptor(), null, null);
    GeneratorAdapter initializer = HostClass.staticMethod(writer, "<clinit>", "()V");
    initializer.push(self);
    OWN.call("handleOf", Effect.NONE).emit(initializer);
    initializer.putStatic(self, "function", HANDLE);
    initializer.returnValue();
    initializer.endMethod();

    code.getStatic(self, "function", HANDLE);
    List<Integer> pins = loadArguments(method, code);
    code.loadArg(0);
    code.invokeVirtual(THREAD, Method.getMethod("void enterSafeRegion()"));
    code.invokeVirtual(HANDLE, new Method("invokeExact", handle.type().toMethodDescriptorString()));
    code.loadArg(0);
    code.invokeVirtual(THREAD, Method.getMethod("void leaveSafeRegion()"));
    for (int pin : pins) {
      code.loadArg(0);
      code.loadLocal(pin);
      OWN.call("release", Effect.WRITES).emit(code);
    }
    return null;
  }

  /** Pushes what C gets, and returns the locals that hold the arrays' pins. */
  private static List<Integer> loadArguments(GuestMethod method, GeneratorAdapter code) {
    List<Integer> pins = new ArrayList<>();
    Type[] parameters = Type.getArgumentTypes(method.node.desc);
    for (int i = 0; i < parameters.length; i++) {
      if (parameters[i].getSort() == Type.ARRAY) {
        code.loadArg(0);
        code.loadArg(2 + i);
        OWN.call("hold", Effect.WRITES).emit(code);
        pins.add(code.newLocal(Type.LONG_TYPE));
        code.storeLocal(pins.getLast());
        code.loadArg(0);
        code.loadArg(2 + i);
        code.push(Storage.of(parameters[i].getElementType()).elementsOffset());
        OWN.call("pointer", Effect.NONE).emit(code);
      } else {
        code.loadArg(2 + i);
      }
    }
    return pins;
  }

  /** Returns the function, with an int for each narrower type and a long for each array. */
  @SuppressWarnings("restricted")
  private MethodHandle downcall(GuestMethod method) {
    if (!method.is(ACC_STATIC) || method.is(ACC_SYNCHRONIZED)) {
      throw unsatisfied(method, "it must be static, and not synchronized");
    }
    Type[] types = Type.getArgumentTypes(method.node.desc);
    MemoryLayout[] parameters = new MemoryLayout[types.length];
    for (int i = 0; i < types.length; i++) {
      boolean array = types[i].getSort() == Type.ARRAY && types[i].getDescriptor().length() == 2;
      if (array) {
        GuestApi.require(vm, Capability.PINS, "pin an array for " + method);
      }
      parameters[i] = array ? ValueLayout.JAVA_LONG : layoutOf(method, types[i]);
    }
    Type result = Type.getReturnType(method.node.desc);
    FunctionDescriptor descriptor =
        result.getSort() == Type.VOID
            ? FunctionDescriptor.ofVoid(parameters)
            : FunctionDescriptor.of(layoutOf(method, result), parameters);
    MethodHandle handle = Linker.nativeLinker().downcallHandle(find(method), descriptor);
    String widened = handle.type().toMethodDescriptorString().replaceAll("[ZBCS]", "I");
    return MethodHandles.explicitCastArguments(
        handle, MethodType.fromMethodDescriptorString(widened, null));
  }

  private static ValueLayout layoutOf(GuestMethod method, Type type) {
    return switch (type.getSort()) {
      case Type.BOOLEAN -> ValueLayout.JAVA_BOOLEAN;
      case Type.BYTE -> ValueLayout.JAVA_BYTE;
      case Type.CHAR -> ValueLayout.JAVA_CHAR;
      case Type.SHORT -> ValueLayout.JAVA_SHORT;
      case Type.INT -> ValueLayout.JAVA_INT;
      case Type.LONG -> ValueLayout.JAVA_LONG;
      case Type.FLOAT -> ValueLayout.JAVA_FLOAT;
      case Type.DOUBLE -> ValueLayout.JAVA_DOUBLE;
      default ->
          throw unsatisfied(
              method,
              "C has no "
                  + type.getClassName()
                  + "; use primitives, and arrays of them as parameters");
    };
  }

  @SuppressWarnings("restricted")
  private static MemorySegment find(GuestMethod method) {
    String library = element(method, "library");
    String symbol =
        element(method, "value").isEmpty() ? method.node.name : element(method, "value");
    SymbolLookup lookup;
    try {
      lookup =
          library.isEmpty()
              ? Linker.nativeLinker().defaultLookup()
              : SymbolLookup.libraryLookup(library, Arena.global());
    } catch (IllegalArgumentException e) {
      throw unsatisfied(method, "the library '" + library + "' does not load");
    }
    String where = library.isEmpty() ? "the C library" : "'" + library + "'";
    return lookup
        .find(symbol)
        .orElseThrow(() -> unsatisfied(method, where + " has no '" + symbol + "'"));
  }

  private static LinkageFailure unsatisfied(GuestMethod method, String why) {
    return new LinkageFailure("UnsatisfiedLinkError", "cannot bind " + method + " to C: " + why);
  }

  public static MethodHandle handleOf(Class<?> caller) {
    Vm vm = (Vm) CodeLoader.of(caller).runtime();
    return Objects.requireNonNull(vm.code.cFunctions.handles.remove(caller.getName()));
  }

  /** Keeps an array alive and in place through a call, and returns its pin if it took one. */
  public static long hold(JavaThread thread, int array) {
    if (array == NULL || thread.heap().pinsStackRoots()) {
      thread.push(array);
      return 0;
    }
    return thread.pin(array);
  }

  public static long pointer(JavaThread thread, int array, int elementsOffset) {
    return array == NULL ? 0 : thread.address(array) + elementsOffset;
  }

  public static void release(JavaThread thread, long pin) {
    if (pin != 0) {
      thread.unpin(pin);
    }
  }
}
