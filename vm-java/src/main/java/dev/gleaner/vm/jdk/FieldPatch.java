package dev.gleaner.vm.jdk;

@SuppressWarnings("NullAway.Init")
final class FieldPatch {
  ClassPatch clazz;
  String name;
  Class<?> type;
  int modifiers;
}
