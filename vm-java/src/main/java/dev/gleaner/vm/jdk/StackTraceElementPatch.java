package dev.gleaner.vm.jdk;

import org.jspecify.annotations.Nullable;

final class StackTraceElementPatch {
  @Nullable String classLoaderName;
  @Nullable String moduleName;
  @Nullable String declaringClass;
  @Nullable String methodName;
  @Nullable String fileName;
  int lineNumber;
  byte format;

  @Inject
  static native @Nullable String[] namesOf(int frame);

  @Inject
  static native int lineOf(int frame);

  @Substitute
  static void initStackTraceElements(
      StackTraceElementPatch[] elements, Object backtrace, int depth) {
    for (int i = 0; i < depth; i++) {
      int frame = ((int[]) backtrace)[i];
      @Nullable String[] names = namesOf(frame);
      StackTraceElementPatch element = elements[i];
      element.classLoaderName = names[0] == null ? "app" : null;
      element.moduleName = names[0];
      element.declaringClass = names[1];
      element.methodName = names[2];
      element.fileName = names[3];
      element.lineNumber = lineOf(frame);
    }
  }

  /** Leaves the loader's name and the module's version out of the text, as for built-in loaders. */
  @Substitute
  void computeFormat() {
    format = 3;
  }
}
