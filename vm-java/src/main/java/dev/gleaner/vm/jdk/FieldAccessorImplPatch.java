package dev.gleaner.vm.jdk;

import java.lang.reflect.Field;

@SuppressWarnings("NullAway.Init")
abstract class FieldAccessorImplPatch implements FieldAccessorPatch {
  Field field;

  FieldAccessorImplPatch(Field field) {}

  native IllegalArgumentException newGetIllegalArgumentException(String type);

  native String getSetMessage(String type, String value);

  native String getQualifiedFieldName();
}
