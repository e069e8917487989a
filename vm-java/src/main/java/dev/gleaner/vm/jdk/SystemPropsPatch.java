package dev.gleaner.vm.jdk;

import java.util.HashMap;
import java.util.Map;

final class SystemPropsPatch {
  private SystemPropsPatch() {}

  @Inject
  static native String[] keysAndValues();

  @Substitute
  static Map<String, String> initProperties() {
    String[] pairs = keysAndValues();
    Map<String, String> properties = new HashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      properties.put(pairs[i], pairs[i + 1]);
    }
    return properties;
  }
}
