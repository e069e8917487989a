package dev.gleaner.compiler.host;

import dev.gleaner.compiler.ir.Position;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * A generated class.
 *
 * @param name its internal name
 * @param positions for a class that holds guest code, the guest position from each bytecode offset
 *     on
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HostClass(String name, byte[] bytes, NavigableMap<Integer, Position> positions) {
  /** The last version that needs no stack maps, which are costly to compute. */
  private static final int VERSION = Opcodes.V1_5;

  /** Starts a public class. */
  public static ClassWriter begin(String name, int access, String parent, String... interfaces) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(VERSION, Opcodes.ACC_PUBLIC | access, name, null, parent, interfaces);
    return writer;
  }

  /** Adds a public static method, and returns it ready for code. */
  public static GeneratorAdapter staticMethod(ClassWriter writer, String name, String descriptor) {
    return method(writer, Opcodes.ACC_STATIC, name, descriptor);
  }

  /** Adds a public method, and returns it ready for code. */
  public static GeneratorAdapter method(
      ClassWriter writer, int access, String name, String descriptor) {
    int flags = Opcodes.ACC_PUBLIC | access;
    MethodVisitor method = writer.visitMethod(flags, name, descriptor, null, null);
    return new GeneratorAdapter(method, flags, name, descriptor);
  }

  /** Adds a public constructor that does nothing. */
  public static void constructor(ClassWriter writer, String parent) {
    GeneratorAdapter code = method(writer, 0, "<init>", "()V");
    code.loadThis();
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, parent, "<init>", "()V", false);
    code.returnValue();
    code.endMethod();
  }

  /** Finishes a class that holds no guest code. */
  public static HostClass of(String name, ClassWriter writer) {
    return new HostClass(name, writer.toByteArray(), new TreeMap<>());
  }
}
