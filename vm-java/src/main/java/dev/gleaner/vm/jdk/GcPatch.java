package dev.gleaner.vm.jdk;

import dev.gleaner.guest.Gc;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the guest API does under Gleaner. */
final class GcPatch {
  private GcPatch() {}

  // The linker turns calls of these four into nodes.

  @Inject
  static native int beginPreserve(@Nullable Object[] objects);

  @Inject
  static native void endPreserve(int region);

  @Inject
  static native void register(Object object, Consumer<?> action);

  @Inject
  static native void checkPinning();

  @Inject
  static native long addPin(Object object);

  @Inject
  static native void removePin(long pin);

  @Inject
  static native void beginDeferral();

  @Inject
  static native void endDeferral();

  @Inject
  static native long address(Object object);

  @Inject
  static native long elementsIfHeld(Object array);

  // Each region is made before it is opened, so that a full heap cannot leave one open for good.

  @Substitute
  static Gc.Region preserve(@Nullable Object... objects) {
    PreserveRegion region = new PreserveRegion();
    region.token = beginPreserve(objects);
    return region;
  }

  @Substitute
  static Gc.Region pin(Object object) {
    checkPinning();
    PinRegion region = new PinRegion();
    region.pin = addPin(Objects.requireNonNull(object));
    return region;
  }

  @Substitute
  static Gc.Region deferFinalizers() {
    DeferralRegion region = new DeferralRegion();
    beginDeferral();
    return region;
  }

  @Substitute
  static <T> T onFinalize(T object, Consumer<? super T> action) {
    Finalizers.ensureStarted();
    register(object, action);
    return object;
  }

  @Substitute
  static long addressOf(Object object) {
    return address(Objects.requireNonNull(object));
  }

  @Substitute
  static long dataAddress(Object array) {
    Class<?> element = array.getClass().getComponentType();
    if (element == null || !element.isPrimitive()) {
      throw new IllegalArgumentException(
          "not an array of a primitive type: " + array.getClass().getTypeName());
    }
    long address = elementsIfHeld(array);
    if (address == 0) {
      throw new IllegalStateException("the array may move: pin or preserve it first");
    }
    return address;
  }
}
