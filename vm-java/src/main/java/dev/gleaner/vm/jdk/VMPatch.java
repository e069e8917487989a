package dev.gleaner.vm.jdk;

final class VMPatch {
  private VMPatch() {}

  static native void initLevel(int level);

  static native void setJavaLangInvokeInited();
}
