package dev.gleaner.vm.jdk;

import java.io.FileDescriptor;

@SuppressWarnings("NullAway.Init")
final class FileInputStreamPatch {
  FileDescriptor fd;

  native boolean isRegularFile0(FileDescriptor descriptor);

  /** Standard input is whatever stream the VM was given, so nothing may seek in it. */
  @Substitute
  boolean isRegularFile() {
    return fd != FileDescriptor.in && isRegularFile0(fd);
  }
}
