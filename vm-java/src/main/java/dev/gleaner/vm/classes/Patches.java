package dev.gleaner.vm.classes;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Merges the VM's changes into JDK classes as they load. A patch is a class in {@code
 * dev.gleaner.vm.jdk}, named after its target; that package's documentation has the rules.
 */
public final class Patches {
  /** The package of the VM's guest code. */
  public static final String PACKAGE = "dev/gleaner/vm/jdk/";

  /** The patched classes. {@code a/b/C$D} is patched by {@code CDPatch}. */
  public static final Set<String> TARGETS =
      Set.of(
          ClassFiles.GC,
          "java/io/Console",
          "java/io/FileInputStream",
          "java/io/ProxyingConsole",
          "java/lang/Class",
          "java/lang/ClassLoader",
          "java/lang/Module",
          "java/lang/Object",
          "java/lang/Shutdown",
          "java/lang/StackTraceElement",
          "java/lang/StackWalker",
          "java/lang/StringCoding",
          "java/lang/StringLatin1",
          "java/lang/System",
          "java/lang/Terminator",
          "java/lang/Thread",
          "java/lang/Thread$FieldHolder",
          "java/lang/ThreadGroup",
          "java/lang/Throwable",
          "java/lang/invoke/MethodHandles",
          "java/lang/invoke/MethodHandles$Lookup",
          "java/lang/invoke/VarHandle",
          "java/lang/ref/Finalizer",
          "java/lang/ref/PhantomReference",
          "java/lang/ref/Reference",
          "java/lang/ref/ReferenceQueue",
          "java/lang/reflect/Array",
          "java/lang/reflect/Field",
          "java/util/Formatter",
          "java/util/HashMap",
          "java/util/ServiceLoader",
          "java/util/ServiceLoader$ModuleServicesLookupIterator",
          "java/util/concurrent/ConcurrentHashMap",
          "jdk/internal/io/JdkConsole",
          "jdk/internal/io/JdkConsoleImpl",
          "jdk/internal/loader/BootLoader",
          "jdk/internal/loader/BuiltinClassLoader",
          "jdk/internal/loader/ClassLoaders",
          "jdk/internal/misc/Unsafe",
          "jdk/internal/misc/UnsafeConstants",
          "jdk/internal/misc/VM",
          "jdk/internal/module/ServicesCatalog$ServiceProvider",
          "jdk/internal/perf/Perf",
          "jdk/internal/ref/Cleaner",
          "jdk/internal/reflect/ConstantPool",
          "jdk/internal/reflect/ConstructorAccessor",
          "jdk/internal/reflect/FieldAccessor",
          "jdk/internal/reflect/FieldAccessorImpl",
          "jdk/internal/reflect/MethodAccessor",
          "jdk/internal/reflect/Reflection",
          "jdk/internal/reflect/ReflectionFactory",
          "jdk/internal/util/SystemProps",
          "sun/nio/ch/FileChannelImpl",
          "sun/reflect/annotation/AnnotationParser");

  private static final String SUBSTITUTE = "L" + PACKAGE + "Substitute;";
  private static final String INJECT = "L" + PACKAGE + "Inject;";
  private static final Map<String, String> TARGETS_BY_PATCH = new HashMap<>();

  static {
    for (String target : TARGETS) {
      TARGETS_BY_PATCH.put(patchOf(target), target);
    }
  }

  private static final Remapper TO_TARGETS =
      new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String name) {
          return TARGETS_BY_PATCH.getOrDefault(name, name);
        }

        @Override
        public String mapMethodName(String owner, String name, String descriptor) {
          if (!TARGETS_BY_PATCH.containsKey(owner)) {
            return name;
          }
          return switch (name) {
            case "constructor" -> "<init>";
            case "staticInitializer" -> "<clinit>";
            default -> name;
          };
        }
      };

  private Patches() {}

  /** Returns the internal name of a target's patch. */
  public static String patchOf(String target) {
    return PACKAGE + target.substring(target.lastIndexOf('/') + 1).replace("$", "") + "Patch";
  }

  /** Reads a class of the VM's guest code, with each patch's name turned into its target's. */
  public static ClassNode readGuestCode(String name) throws IOException {
    byte[] bytes = ClassFiles.read(Patches.class.getModule(), name + ".class");
    if (bytes == null) {
      throw LinkageFailure.missing(name);
    }
    ClassNode node = new ClassNode();
    new ClassReader(bytes)
        .accept(
            new ClassRemapper(node, TO_TARGETS), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return node;
  }

  static void apply(ClassNode target) throws IOException {
    if (!TARGETS.contains(target.name)) {
      return;
    }
    ClassNode patch = readGuestCode(patchOf(target.name));
    for (FieldNode field : patch.fields) {
      if (has(field.invisibleAnnotations, INJECT)) {
        target.fields.add(field);
      }
    }
    for (MethodNode method : patch.methods) {
      if (has(method.invisibleAnnotations, INJECT)) {
        method.access |= Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
        method.visitAnnotation(GuestMethod.HIDDEN, true);
        target.methods.add(method);
      } else if (has(method.invisibleAnnotations, SUBSTITUTE)) {
        substitute(target, method);
      }
    }
  }

  /** Only the code changes, so that dispatch and reflection see the method as it was. */
  private static void substitute(ClassNode target, MethodNode substitute) {
    for (MethodNode original : target.methods) {
      if (original.name.equals(substitute.name) && original.desc.equals(substitute.desc)) {
        original.instructions = substitute.instructions;
        original.tryCatchBlocks = substitute.tryCatchBlocks;
        original.maxLocals = substitute.maxLocals;
        original.maxStack = substitute.maxStack;
        return;
      }
    }
    throw new IllegalStateException(
        "this JDK has no "
            + target.name
            + "."
            + substitute.name
            + substitute.desc
            + " to substitute");
  }

  static boolean has(@Nullable List<AnnotationNode> annotations, String descriptor) {
    for (int i = 0; annotations != null && i < annotations.size(); i++) {
      if (annotations.get(i).desc.equals(descriptor)) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether the member with these invisible annotations was added by a patch. */
  public static boolean isInjected(@Nullable List<AnnotationNode> annotations) {
    return has(annotations, INJECT);
  }
}
