package dev.gleaner.vm.jdk;

@SuppressWarnings("NonFinalStaticField")
final class UnsafeConstantsPatch {
  static int ADDRESS_SIZE0;
  static int PAGE_SIZE;
  static boolean UNALIGNED_ACCESS;

  private UnsafeConstantsPatch() {}

  @Substitute
  static void staticInitializer() {
    ADDRESS_SIZE0 = Long.BYTES;
    PAGE_SIZE = 4096;
    UNALIGNED_ACCESS = true;
  }
}
