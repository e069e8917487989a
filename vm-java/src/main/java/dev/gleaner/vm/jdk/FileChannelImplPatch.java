package dev.gleaner.vm.jdk;

final class FileChannelImplPatch {
  /** The modes for non-volatile memory are made with a method handle, so there are none. */
  @Substitute
  boolean isSync(java.nio.channels.FileChannel.MapMode mode) {
    return false;
  }
}
