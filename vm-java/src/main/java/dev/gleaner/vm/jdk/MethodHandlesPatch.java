package dev.gleaner.vm.jdk;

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
  static MethodHandlesLookupPatch privateLookupIn(
      Class<?> target, MethodHandlesLookupPatch caller) {
    return lookupIn(target);
  }

  @Inject
  static MethodHandlesLookupPatch lookupIn(Class<?> type) {
    MethodHandlesLookupPatch lookup = UnsafePatch.allocateBare(MethodHandlesLookupPatch.class);
    lookup.lookupClass = type;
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
