package dev.gleaner.vm.jdk;

final class FieldPatch {
  boolean trustedFinal;
}
