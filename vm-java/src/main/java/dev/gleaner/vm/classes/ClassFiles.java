package dev.gleaner.vm.classes;

import dev.gleaner.guest.Gc;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleReader;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Reads classes: the JDK's from the running image, the VM's own guest code, then the program's. */
public final class ClassFiles {
  /** The guest API, which the VM brings along whatever the class path holds. */
  private static final String GUEST_API = "dev/gleaner/guest/";

  static final String GC = GUEST_API + "Gc";

  private static final int MAGIC = 0xCAFEBABE;

  /**
   * A parsed class.
   *
   * @param reader where to get the code that {@code node} lacks; null if it has all
   * @param module the JDK module, or null for the program's classes
   */
  public record ClassFile(ClassNode node, @Nullable ClassReader reader, @Nullable String module) {}

  private final ClassPath classPath;
  private final Map<String, Module> modulesByPackage = new HashMap<>();

  public ClassFiles(ClassPath classPath) {
    this.classPath = classPath;
    for (Module module : ModuleLayer.boot().modules()) {
      for (String name : module.getPackages()) {
        modulesByPackage.put(name, module);
      }
    }
  }

  /** Returns the class of an internal name, with its patch applied. */
  ClassFile read(String name) {
    try {
      if (name.startsWith(Patches.PACKAGE)) {
        return new ClassFile(Patches.readGuestCode(name), null, "java.base");
      }
      Module module = moduleOf(name);
      byte[] bytes =
          name.startsWith(GUEST_API)
              ? read(Gc.class.getModule(), name + ".class")
              : module == null ? classPath.read(name + ".class") : read(module, name + ".class");
      if (bytes == null) {
        throw LinkageFailure.missing(name);
      }
      ClassFile file = parse(name, bytes, module == null ? null : module.getName());
      Patches.apply(file.node);
      return file;
    } catch (IOException e) {
      throw new LinkageFailure(
          "ClassFormatError", "cannot read class " + name + ": " + e.getMessage());
    }
  }

  /** Returns a file of the JDK, even one that its module hides, or null. */
  public byte @Nullable [] readFromJdk(String path) throws IOException {
    try (ModuleReader reader = readerOf(path);
        InputStream in = reader == null ? null : reader.open(path).orElse(null)) {
      return in == null ? null : in.readAllBytes();
    }
  }

  /** Returns the URL of a file of the JDK, if there is one. */
  public List<String> locateInJdk(String path) throws IOException {
    try (ModuleReader reader = readerOf(path)) {
      return reader == null ? List.of() : reader.find(path).map(URI::toString).stream().toList();
    }
  }

  private @Nullable ModuleReader readerOf(String path) throws IOException {
    Module module = moduleOf(path);
    return module == null
        ? null
        : ModuleLayer.boot()
            .configuration()
            .findModule(module.getName())
            .orElseThrow()
            .reference()
            .open();
  }

  private @Nullable Module moduleOf(String path) {
    return modulesByPackage.get(GuestClass.packageOf(path).replace('/', '.'));
  }

  static byte @Nullable [] read(Module module, String file) throws IOException {
    try (InputStream in = module.getResourceAsStream(file)) {
      return in == null ? null : in.readAllBytes();
    }
  }

  private static ClassFile parse(String name, byte[] bytes, @Nullable String module) {
    ClassNode node = new ClassNode();
    ClassReader reader;
    try {
      java.nio.ByteBuffer header = java.nio.ByteBuffer.wrap(bytes);
      if (header.getInt(0) != MAGIC) {
        throw new LinkageFailure(
            "ClassFormatError", "the file of class " + name + " is no class file");
      }
      if (header.getChar(6) > Opcodes.V25) {
        throw new LinkageFailure(
            "UnsupportedClassVersionError",
            name
                + " has class file version "
                + (int) header.getChar(6)
                + "; Java 25 reads up to "
                + Opcodes.V25);
      }
      reader = new ClassReader(bytes);
      reader.accept(node, ClassReader.SKIP_CODE);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new LinkageFailure(
          "ClassFormatError", "the file of class " + name + " is truncated or damaged");
    }
    if (!node.name.equals(name)) {
      throw LinkageFailure.missing(name + " (wrong name: " + node.name + ")");
    }
    return new ClassFile(node, reader, module);
  }
}
