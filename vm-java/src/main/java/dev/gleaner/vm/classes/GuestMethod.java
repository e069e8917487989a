package dev.gleaner.vm.classes;

import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Linker;
import dev.gleaner.compiler.ir.SourceMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.JSRInlinerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A method, declared by its class or made up by the VM. */
public final class GuestMethod implements SourceMethod {
  /** The JDK's mark for methods that stack traces leave out. */
  static final String HIDDEN = "Ljdk/internal/vm/annotation/Hidden;";

  public final GuestClass owner;

  /** The declaration. It has code only if the method is patched or made up. */
  public final MethodNode node;

  private final boolean hidden;
  private @Nullable MethodNode code;

  private @Nullable NullMessages nullMessages;

  private @Nullable Boolean managesLifetimes;

  /** Makes a method; one that is {@code hidden} appears in no stack trace. */
  public GuestMethod(GuestClass owner, MethodNode node, boolean hidden) {
    this.owner = owner;
    this.node = node;
    this.hidden = hidden || Patches.has(node.visibleAnnotations, HIDDEN);
    code = node.instructions.size() > 0 ? node : null;
  }

  public boolean is(int flag) {
    return (node.access & flag) != 0;
  }

  public boolean hasCode() {
    return code != null || !is(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT);
  }

  /** Tells whether a call of this method depends on the receiver's class. */
  public boolean isOverridable() {
    return isVirtual() && !is(Opcodes.ACC_FINAL) && !owner.is(Opcodes.ACC_FINAL);
  }

  public boolean isVirtual() {
    return !is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE) && !node.name.startsWith("<");
  }

  public boolean isPackagePrivate() {
    return !is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED | Opcodes.ACC_PRIVATE);
  }

  /** Returns the name and descriptor. */
  public String signature() {
    return node.name + node.desc;
  }

  /** Returns the kinds of the receiver, if there is one, and the parameters. */
  public List<Kind> parameterKinds() {
    List<Kind> kinds = new ArrayList<>();
    if (!is(Opcodes.ACC_STATIC)) {
      kinds.add(Kind.REF);
    }
    for (Type type : Type.getArgumentTypes(node.desc)) {
      kinds.add(Kind.of(type));
    }
    return kinds;
  }

  public Kind returnKind() {
    return Kind.of(Type.getReturnType(node.desc));
  }

  /** Parses this method's code when first asked, since most methods of a class never run. */
  @Override
  public MethodNode code() {
    synchronized (owner.table.lock) {
      if (code == null) {
        MethodNode parsed =
            new JSRInlinerAdapter(null, node.access, node.name, node.desc, null, null);
        ClassVisitor finder =
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public @Nullable MethodVisitor visitMethod(
                  int access, String name, String descriptor, String signature, String[] thrown) {
                return name.equals(node.name) && descriptor.equals(node.desc) ? parsed : null;
              }
            };
        Objects.requireNonNull(owner.file.reader()).accept(finder, ClassReader.SKIP_FRAMES);
        code = parsed;
      }
      return code;
    }
  }

  /** Returns the message of a {@code NullPointerException} at an instruction, if it has one. */
  public @Nullable String explainNull(int instruction) {
    if (hidden || instruction < 0) {
      return null;
    }
    synchronized (owner.table.lock) {
      if (nullMessages == null) {
        nullMessages = new NullMessages(this);
      }
      return nullMessages.at(instruction);
    }
  }

  @Override
  public String ownerName() {
    return owner.name;
  }

  @Override
  public boolean isHidden() {
    return hidden;
  }

  @Override
  public boolean managesLifetimes() {
    if (managesLifetimes == null) {
      managesLifetimes =
          owner.name.equals(ClassFiles.GC) || (owner.module() == null && registersFinalizer());
    }
    return managesLifetimes;
  }

  private boolean registersFinalizer() {
    for (AbstractInsnNode instruction : code().instructions) {
      if (instruction instanceof MethodInsnNode call
          && call.owner.equals(ClassFiles.GC)
          && call.name.equals("onFinalize")) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Linker linker() {
    return owner.table.linkers.apply(this);
  }

  /** Returns the method as HotSpot's messages write it. */
  @Override
  public String toString() {
    return describe(owner.name, node.name, node.desc);
  }

  static String describe(String owner, String name, String descriptor) {
    StringJoiner parameters = new StringJoiner(", ", "(", ")");
    for (Type type : Type.getArgumentTypes(descriptor)) {
      parameters.add(type.getClassName());
    }
    String result = Type.getReturnType(descriptor).getClassName();
    return "'" + result + " " + owner.replace('/', '.') + "." + name + parameters + "'";
  }
}
