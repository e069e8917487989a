package dev.gleaner.vm.jdk;

interface FieldAccessorPatch {}
