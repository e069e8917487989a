package dev.gleaner.binding;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.api.Memory;
import java.util.StringJoiner;

/** The flags that the host JVM needs. Without this check, a missing one is a linkage error. */
final class JvmFlags {
  private JvmFlags() {}

  static void check() {
    Module module = Memory.class.getModule();
    String target = module.isNamed() ? module.getName() : "ALL-UNNAMED";
    StringJoiner missing = new StringJoiner(" ");
    if (!Object.class.getModule().isExported("jdk.internal.misc", module)) {
      missing.add("--add-exports=java.base/jdk.internal.misc=" + target);
    }
    if (!module.isNativeAccessEnabled()) {
      missing.add("--enable-native-access=" + target);
    }
    if (missing.length() > 0) {
      throw new ConfigurationException("Gleaner needs the JVM to be started with " + missing);
    }
  }
}
