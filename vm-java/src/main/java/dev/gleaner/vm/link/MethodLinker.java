package dev.gleaner.vm.link;

import static org.objectweb.asm.Opcodes.*;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.compiler.ir.Assembler;
import dev.gleaner.compiler.ir.Block;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.compiler.ir.Linker;
import dev.gleaner.compiler.ir.Node;
import dev.gleaner.compiler.ir.Op;
import dev.gleaner.compiler.ir.Position;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestField;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.classes.Resolution;
import dev.gleaner.vm.classes.Subtypes;
import dev.gleaner.vm.runtime.Vm;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Links the code of one method. */
public final class MethodLinker implements Linker {
  private final Vm vm;
  private final GuestMethod caller;
  private final KnownTypes knownTypes;

  public MethodLinker(Vm vm, GuestMethod caller) {
    this.vm = vm;
    this.caller = caller;
    knownTypes = new KnownTypes(vm);
  }

  /** Makes the code throw when it gets here, and returns a stand-in for the value. */
  private Node fail(Assembler code, LinkageFailure failure, Kind result) {
    code.call(Calls.FAIL, Kind.VOID, code.constant(vm.code.register(failure)));
    return code.graph.zero(result);
  }

  @Override
  public Node constant(Assembler code, Object value) {
    try {
      if (value instanceof String) {
        return loadConstant(code, value);
      }
      if (value instanceof Type type && type.getSort() != Type.METHOD) {
        return loadConstant(code, vm.classes.load(type));
      }
      throw LinkageFailure.unsupported("the constant " + value);
    } catch (LinkageFailure e) {
      boolean typed = value instanceof ConstantDynamic;
      return fail(
          code,
          e,
          typed ? Kind.of(Type.getType(((ConstantDynamic) value).getDescriptor())) : Kind.REF);
    }
  }

  private Node loadConstant(Assembler code, Object value) {
    long slot = vm.constants.slotOf(value);
    Node constant =
        Memory.getInt(slot) == ObjectLayout.NULL
            ? code.call(Calls.CONSTANT, Kind.REF, code.constant(slot))
            : Calls.load(code, Storage.REF, code.constant(slot));
    constant.nonNull = true;
    return constant;
  }

  /**
   * Checks that a class is initialized, unless that is known, and tells whether it is so already.
   */
  private boolean initialize(Assembler code, GuestClass type) {
    if (vm.initialization.tryInitialize(type)) {
      return true;
    }
    // To get into a static method, this thread has passed the check for its class and superclasses.
    boolean inside = caller.is(ACC_STATIC) && caller.owner.isSubtypeOf(type);
    if (!inside || (type.isInterface() && type != caller.owner)) {
      code.call(Calls.INITIALIZE, Kind.VOID, code.constant(type.typeId()));
    }
    return false;
  }

  @Override
  public Node field(Assembler code, FieldInsnNode access, Node[] operands) {
    boolean isStatic = access.getOpcode() <= PUTSTATIC;
    boolean reads = access.getOpcode() == GETSTATIC || access.getOpcode() == GETFIELD;
    GuestField field;
    try {
      field = Resolution.field(vm.classes.load(access.owner), access.name, access.desc, isStatic);
    } catch (LinkageFailure e) {
      return fail(code, e, reads ? Kind.of(Type.getType(access.desc)) : Kind.VOID);
    }
    if (isStatic) {
      boolean initialized = initialize(code, field.owner);
      if (reads && field.is(ACC_FINAL) && field.node.value instanceof String text) {
        return loadConstant(code, text);
      }
      if (reads && field.is(ACC_FINAL) && initialized && field.storage != Storage.REF) {
        return code.constant(valueOf(field));
      }
    } else {
      code.nullCheck(operands[0]);
    }
    if (field.is(ACC_VOLATILE) && !reads) {
      Calls.fence(code, "releaseFence");
    }
    Node result = reads ? read(code, field, operands) : write(code, field, operands);
    result.label = field;
    if (field.is(ACC_VOLATILE)) {
      Calls.fence(code, reads ? "acquireFence" : "fullFence");
    }
    return result;
  }

  private static Node read(Assembler code, GuestField field, Node[] operands) {
    return field.is(ACC_STATIC)
        ? Calls.load(code, field.storage, code.constant(field.place()))
        : code.loadField(field.storage, operands[0], (int) field.place());
  }

  private static Node write(Assembler code, GuestField field, Node[] operands) {
    return field.is(ACC_STATIC)
        ? Calls.store(code, field.storage, code.constant(field.place()), operands[0])
        : code.storeField(field.storage, operands[0], (int) field.place(), operands[1]);
  }

  private static Number valueOf(GuestField field) {
    long address = field.place();
    return switch (field.storage) {
      case BYTE -> Integer.valueOf(Memory.getByte(address));
      case CHAR -> Integer.valueOf(Memory.getChar(address));
      case SHORT -> Integer.valueOf(Memory.getShort(address));
      case LONG -> Long.valueOf(Memory.getLong(address));
      case FLOAT -> Float.valueOf(Memory.getFloat(address));
      case DOUBLE -> Double.valueOf(Memory.getDouble(address));
      default -> Integer.valueOf(Memory.getInt(address));
    };
  }

  @Override
  public Node invoke(Assembler code, MethodInsnNode call, Node[] arguments) {
    try {
      Node intrinsic = Intrinsics.link(code, call, arguments);
      if (intrinsic == null) {
        intrinsic = GuestApi.link(vm, code, call, arguments);
      }
      if (intrinsic != null) {
        return intrinsic;
      }
      if (VarHandles.isAccess(call)) {
        return bind(code, vm.callSites.varHandleAccess(call), arguments);
      }
      if (call.owner.equals("java/lang/invoke/MethodHandle") && call.name.startsWith("invoke")) {
        throw LinkageFailure.unsupported("method handles (MethodHandle." + call.name + ")");
      }
      boolean isStatic = call.getOpcode() == INVOKESTATIC;
      GuestMethod method = Resolution.method(holderOf(call), call.name, call.desc, isStatic);
      if (isStatic) {
        initialize(code, method.owner);
        return bind(code, method, arguments);
      }
      Node receiver = arguments[0];
      code.nullCheck(receiver);
      if (call.getOpcode() == INVOKESPECIAL
          || !method.isOverridable()
          || call.owner.startsWith("[")) {
        return bind(code, method, arguments);
      }
      if (receiver.op == Op.NEW && !method.isPackagePrivate()) {
        return bind(
            code, Resolution.select(vm.classes.withTypeId(receiver.immediate), method), arguments);
      }
      Node virtual = code.call(vm.shapes.dispatch(method), method.returnKind(), arguments);
      virtual.label = method;
      virtual.mayLock = true;
      virtual.specializer = knownTypes.ofCall(method);
      return virtual;
    } catch (LinkageFailure e) {
      return fail(code, e, Kind.of(Type.getReturnType(call.desc)));
    }
  }

  /** A super call starts its search at the caller's superclass, whichever ancestor it names. */
  private GuestClass holderOf(MethodInsnNode call) {
    GuestClass named = vm.classes.load(call.owner);
    GuestClass parent = caller.owner.superclass;
    boolean superCall =
        call.getOpcode() == INVOKESPECIAL
            && !call.itf
            && !call.name.equals("<init>")
            && !caller.isHidden();
    return superCall && parent != null && parent.isSubtypeOf(named) ? parent : named;
  }

  /** Calls exactly this method. */
  private Node bind(Assembler code, GuestMethod method, Node... arguments) {
    if (method.owner.superclass == null && method.node.name.equals("getClass")) {
      Node mirror = code.call(Calls.CLASS_OF, Kind.REF, arguments);
      mirror.nonNull = true;
      return mirror;
    }
    HostCall host = vm.code.natives.find(method);
    if (host != null && host.hidden() != HostCall.Hidden.MUTATOR_AND_TOP) {
      Node call = code.call(host, method.returnKind(), arguments);
      call.position = new Position(method, -1, -1, call.position);
      call.label = method;
      return call;
    }
    Node call = code.call(vm.code.entryOf(method), method.returnKind(), arguments);
    knownTypes.describeCallee(call, method);
    if (makesPlainThrowable(method, arguments)) {
      call.callee = null;
    }
    return call;
  }

  /** Such a constructor is cold, and locks nothing but the object that it is making. */
  private boolean makesPlainThrowable(GuestMethod method, Node[] arguments) {
    return method.node.name.equals("<init>")
        && arguments[0].exactType == method.owner.typeId()
        && method.owner.module() != null
        && (method.node.desc.equals("()V") || method.node.desc.equals("(Ljava/lang/String;)V"))
        && method.owner.isSubtypeOf(vm.classes.load("java/lang/Throwable"));
  }

  @Override
  public Node invokeDynamic(Assembler code, InvokeDynamicInsnNode call, Node[] arguments) {
    try {
      GuestMethod target = vm.callSites.targetOf(caller.owner, call);
      initialize(code, target.owner);
      Node result = bind(code, target, arguments);
      if (target.node.name.equals(Lambdas.FACTORY)) {
        result.nonNull = true;
        result.exactType = target.owner.typeId();
        result.valueBased = true;
      }
      return result;
    } catch (LinkageFailure e) {
      return fail(code, e, Kind.of(Type.getReturnType(call.desc)));
    }
  }

  private GuestClass instantiable(String className) {
    GuestClass type = vm.classes.load(className);
    if (type.is(ACC_ABSTRACT)) {
      throw new LinkageFailure("InstantiationError", type.javaName());
    }
    return type;
  }

  @Override
  public void prepareNew(Assembler code, String className) {
    try {
      GuestClass type = instantiable(className);
      // Most exceptions are never made, so their dispatch classes wait until one is.
      boolean cold = type.isSubtypeOf(vm.classes.load("java/lang/Throwable"));
      boolean ready =
          vm.initialization.tryInitialize(type) || (caller.is(ACC_STATIC) && caller.owner == type);
      if (ready && !cold) {
        vm.shapes.install(type);
      } else if (!vm.shapes.instantiable[type.typeId()]) {
        code.call(Calls.PREPARE_NEW, Kind.VOID, code.constant(type.typeId()));
      }
    } catch (LinkageFailure e) {
      fail(code, e, Kind.VOID);
    }
  }

  @Override
  public Node newObject(Assembler code, String className) {
    try {
      GuestClass type = instantiable(className);
      Node object = code.newObject(type.typeId());
      object.label = type;
      if (type.isFinalizable()) {
        bind(code, vm.guestMethod("Finalizers", "register"), object);
      }
      return object;
    } catch (LinkageFailure e) {
      return fail(code, e, Kind.REF);
    }
  }

  @Override
  public Node newArray(Assembler code, String descriptor, Node[] lengths) {
    try {
      GuestClass type = vm.classes.load(descriptor);
      if (lengths.length == 1) {
        vm.shapes.install(type);
        Storage element = Storage.of(Type.getType(descriptor.substring(1)));
        Node array = code.newArray(type.typeId(), element, lengths[0]);
        array.label = type.type.getClassName();
        return array;
      }
      Node dimensions = newArray(code, "[I", new Node[] {code.constant(lengths.length)});
      for (int i = 0; i < lengths.length; i++) {
        code.storeElement(Storage.INT, dimensions, code.constant(i), lengths[i]);
      }
      return bind(
          code, vm.guestMethod("NestedArrays", "create"), loadConstant(code, type), dimensions);
    } catch (LinkageFailure e) {
      return fail(code, e, Kind.REF);
    }
  }

  @Override
  public Node instanceOf(Assembler code, Node object, String className) {
    GuestClass type;
    try {
      type = vm.classes.load(className);
    } catch (LinkageFailure e) {
      // A class that cannot be loaded has no instances.
      return code.constant(0);
    }
    int column = columnOf(type);
    Node test =
        column != Subtypes.NO_COLUMN
            ? code.call(Calls.IS_LISTED, Kind.INT, object, code.constant(column))
            : code.call(
                type.isLeaf() ? Calls.IS_EXACTLY : Calls.IS_INSTANCE,
                Kind.INT,
                object,
                code.constant(type.typeId()));
    test.specializer = knownTypes.ofInstanceOf(type);
    return test;
  }

  private int columnOf(GuestClass type) {
    return type.isLeaf() ? Subtypes.NO_COLUMN : vm.classes.subtypes.columnOf(type);
  }

  @Override
  public void checkCast(Assembler code, Node object, String className) {
    if (object.isConstant() || className.equals("java/lang/Object")) {
      return;
    }
    try {
      GuestClass type = vm.classes.load(className);
      if (object.isAllocation() && vm.classes.withTypeId(object.immediate).isSubtypeOf(type)) {
        return;
      }
      Node id = code.constant(type.typeId());
      int column = columnOf(type);
      Node check =
          column == Subtypes.NO_COLUMN
              ? code.call(Calls.CAST_EXACTLY, Kind.VOID, object, id)
              : code.call(Calls.CAST_LISTED, Kind.VOID, object, code.constant(column), id);
      check.specializer = knownTypes.ofCast(type);
    } catch (LinkageFailure e) {
      // Null passes any cast, even to a class that is missing.
      Block isNull = code.branch(IF_ICMPEQ, object, code.graph.zero(Kind.REF));
      fail(code, e, Kind.VOID);
      Block merged = new Block();
      code.graph.jump(code.block, merged);
      code.graph.jump(isNull, merged);
      code.block = merged;
    }
  }

  @Override
  public void checkStore(Assembler code, Node array, Node index, Node value) {
    boolean takesAll = array.op == Op.NEW_ARRAY && knownTypes.takesAnyObject(array.immediate);
    if (!value.isConstant() && !takesAll) {
      code.call(Calls.CHECK_STORE, Kind.VOID, array, index, value).specializer =
          knownTypes.ofStoreCheck();
    }
  }

  @Override
  public void monitorEnter(Assembler code, Node object) {
    code.call(Calls.LOCK, Kind.VOID, object).mayLock = true;
  }

  @Override
  public void monitorExit(Assembler code, Node object) {
    code.call(Calls.UNLOCK, Kind.VOID, object);
  }

  @Override
  public Node wrap(Assembler code, Node throwable) {
    return code.call(Calls.WRAP, Kind.EXCEPTION, throwable);
  }

  @Override
  public Node unwrap(Assembler code, Node exception) {
    return code.call(Calls.UNWRAP, Kind.REF, exception);
  }
}
