package dev.gleaner.vm.jdk;

final class BuiltinClassLoaderPatch {}
