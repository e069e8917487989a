package dev.gleaner.vm.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.gleaner.binding.Collectors;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.compiler.ir.HostCall;
import dev.gleaner.vm.VmOptions;
import dev.gleaner.vm.classes.GuestClass;
import dev.gleaner.vm.classes.GuestMethod;
import dev.gleaner.vm.classes.LinkageFailure;
import dev.gleaner.vm.classes.Patches;
import dev.gleaner.vm.classes.Resolution;
import dev.gleaner.vm.natives.Forwarding;
import dev.gleaner.vm.runtime.Vm;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Every private part of the JDK that the VM names is there in the running JDK. */
class JdkBoundaryTest {
  private static Heap heap;
  private static Vm vm;

  /** The names of the classes in the package of guest code. */
  private static List<String> guestCode;

  /** The patched classes, and the guest code that is no patch. */
  private static final List<GuestClass> classes = new ArrayList<>();

  @BeforeAll
  static void loadEverything() throws Exception {
    heap =
        Heap.open(
            Collectors.load(Vm.class.getClassLoader()).select("stock"),
            new HeapOptions().maxBytes(HeapOptions.MIN_HEAP_BYTES));
    vm = new Vm(heap, VmOptions.quiet(List.of(), Set.of()));
    Path folder =
        Path.of(Vm.class.getResource("/" + Patches.PACKAGE + "Launcher.class").toURI()).getParent();
    try (Stream<Path> files = Files.list(folder)) {
      guestCode =
          files
              .map(file -> Patches.PACKAGE + file.getFileName().toString().replace(".class", ""))
              .toList();
    }
    // Loading fails if a substitution has no original.
    Stream.concat(
            Patches.TARGETS.stream(), guestCode.stream().filter(name -> !name.endsWith("Patch")))
        .forEach(name -> classes.add(vm.classes.load(name)));
  }

  @AfterAll
  static void close() {
    vm.close();
    heap.close();
  }

  @Test
  void everyPatchHasOneTarget() {
    assertThat(guestCode.stream().filter(name -> name.endsWith("Patch")))
        .containsExactlyInAnyOrderElementsOf(
            Patches.TARGETS.stream().map(Patches::patchOf).toList());
  }

  @Test
  void membersOfPatchesAgreeWithTheirTargets() throws Exception {
    for (String name : Patches.TARGETS) {
      GuestClass target = vm.classes.load(name);
      assertThat(target.node.fields.stream().map(field -> field.name))
          .as(name)
          .doesNotHaveDuplicates();
      assertThat(target.node.methods.stream().map(method -> method.name + method.desc))
          .as(name)
          .doesNotHaveDuplicates();
      var patch = Patches.readGuestCode(Patches.patchOf(name));
      for (var field : patch.fields) {
        Resolution.field(target, field.name, field.desc, (field.access & ACC_STATIC) != 0);
      }
      for (var method : patch.methods) {
        // A patch has a constructor whether it means to or not.
        if (!method.name.equals("<init>") || !method.desc.equals("()V")) {
          Resolution.method(target, method.name, method.desc, (method.access & ACC_STATIC) != 0);
        }
      }
    }
  }

  @Test
  void guestCodeNamesOnlyWhatExists() {
    int checked = 0;
    for (GuestClass type : classes) {
      for (GuestMethod method : type.slots) {

        // Of a class of the JDK, only the methods from its patch come with their code.
        for (AbstractInsnNode instruction : method.node.instructions) {
          resolve(instruction);
          checked++;
        }
      }
    }
    assertThat(checked).isGreaterThan(1000);
  }

  private static void resolve(AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode field) {
      Resolution.field(
          vm.classes.load(field.owner), field.name, field.desc, field.getOpcode() <= PUTSTATIC);
    } else if (instruction instanceof MethodInsnNode call && !VarHandles.isAccess(call)) {
      Resolution.method(
          vm.classes.load(call.owner), call.name, call.desc, call.getOpcode() == INVOKESTATIC);
    }
  }

  @Test
  void aNameThatDriftedIsFound() {
    assertThatThrownBy(() -> resolve(new FieldInsnNode(GETFIELD, "java/lang/Thread", "eetop", "I")))
        .isInstanceOf(LinkageFailure.class);
    assertThatThrownBy(
            () ->
                resolve(new MethodInsnNode(INVOKESTATIC, "java/lang/System", "initPhase1", "(Z)V")))
        .isInstanceOf(LinkageFailure.class);
  }

  @Test
  void guestClassesImplementWhatTheJdkAsksOfThem() {
    for (GuestClass type : classes) {
      for (GuestClass supertype :
          type.hidden && !type.is(ACC_ABSTRACT) ? type.supertypes : Set.<GuestClass>of()) {
        assertThat(supertype.slots)
            .as("what %s leaves abstract", type)
            .noneMatch(
                method ->
                    method.is(ACC_ABSTRACT) && Resolution.select(type, method).is(ACC_ABSTRACT));
      }
    }
  }

  @Test
  void everyNativeOfTheVmsOwnIsBound() {
    for (GuestClass type : classes) {
      assertThat(type.slots)
          .filteredOn(method -> type.hidden || Patches.isInjected(method.node.invisibleAnnotations))
          .filteredOn(method -> !GuestApi.isNode(type.name, method.node.name))
          .noneMatch(method -> method.is(ACC_NATIVE) && vm.code.natives.find(method) == null);
    }
  }

  @Test
  void everyHostMethodServesANative() {
    Set<String> bound = new HashSet<>();
    for (String name : Natives.HOSTS.keySet()) {
      List<HostCall> calls =
          vm.classes.load(name).slots.stream()
              .map(vm.code.natives::find)
              .filter(call -> call != null)
              .toList();
      assertThat(calls).as("the bound natives of %s", name).isNotEmpty();
      calls.forEach(call -> bound.add(call.owner() + "." + call.name() + call.descriptor()));
    }
    for (Class<?> host : Natives.HOSTS.values()) {
      for (Method method : host.getDeclaredMethods()) {
        if (Modifier.isPublic(method.getModifiers())) {
          String key =
              Type.getInternalName(host)
                  + "."
                  + method.getName()
                  + Type.getMethodDescriptor(method);
          assertThat(key).matches(bound::contains, "bound to a native method");
        }
      }
    }
  }

  @Test
  void everyEmptyNativeExists() {
    for (String entry : Natives.EMPTY) {
      int dot = entry.indexOf('.');
      GuestMethod method =
          vm.classes.load(entry.substring(0, dot)).method(entry.substring(dot + 1));
      assertThat(method.is(ACC_NATIVE)).as(entry).isTrue();
    }
  }

  @Test
  void everyForwardedNativeTakesWhatCanBeCopied() {
    String value =
        "[IJBZ]|\\[[BJ]|L(java/lang/String|java/io/File(Descriptor)?|sun/nio/fs/Unix\\w+);";
    String result = "[VIJZ]|\\[+B|\\[?Ljava/lang/String;";
    for (String name : Forwarding.CLASSES) {
      List<GuestMethod> forwarded =
          vm.classes.load(name).slots.stream().filter(Natives::isForwarded).toList();
      assertThat(forwarded).as(name).isNotEmpty();
      for (GuestMethod method : forwarded) {
        assertThat(Type.getMethodDescriptor(Forwarding.twinOf(method)))
            .as("%s", method)
            .matches("\\((" + value + ")*\\)(" + result + ")");
      }
    }
  }
}
