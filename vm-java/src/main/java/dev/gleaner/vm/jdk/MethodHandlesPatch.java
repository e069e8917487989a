package dev.gleaner.vm.jdk;

import java.lang.invoke.MethodHandles.Lookup;
import java.nio.ByteOrder;

/** Of {@code java.lang.invoke}, only variable handles and the lookups that find them work. */
final class MethodHandlesPatch {
  private MethodHandlesPatch() {}

  @Substitute
  static void staticInitializer() {}

  @Substitute
  static MethodHandlesLookupPatch lookup() {
    return lookupIn(ReflectionPatch.getCallerClass());
  }

  @Substitute
  static MethodHandlesLookupPatch privateLookupIn(Class<?> target, MethodHandlesLookupPatch caller)
      throws IllegalAccessException {
    Module user = caller.lookupClass.getModule();
    if (target.getModule() != user && !target.getModule().isOpen(target.getPackageName(), user)) {
      throw new IllegalAccessException(
          target.getModule() + " does not open " + target.getPackageName() + " to " + user);
    }
    return lookupIn(target);
  }

  @Substitute
  static MethodHandlesLookupPatch publicLookup() {
    MethodHandlesLookupPatch lookup = lookupIn(Object.class);
    lookup.allowedModes = Lookup.UNCONDITIONAL;
    return lookup;
  }

  @Inject
  static MethodHandlesLookupPatch lookupIn(Class<?> type) {
    MethodHandlesLookupPatch lookup = UnsafePatch.allocateBare(MethodHandlesLookupPatch.class);
    lookup.lookupClass = type;
    lookup.allowedModes =
        Lookup.PUBLIC
            | Lookup.PRIVATE
            | Lookup.PROTECTED
            | Lookup.PACKAGE
            | Lookup.MODULE
            | Lookup.ORIGINAL;
    return lookup;
  }

  @Substitute
  static VarHandlePatch arrayElementVarHandle(Class<?> arrayClass) {
    return VarHandlePatch.ofElements(arrayClass, arrayClass);
  }

  @Substitute
  static VarHandlePatch byteArrayViewVarHandle(Class<?> viewClass, ByteOrder order) {
    VarHandlePatch view = VarHandlePatch.ofElements(byte[].class, viewClass);
    view.swapsBytes = order != ByteOrder.nativeOrder();
    return view;
  }
}
