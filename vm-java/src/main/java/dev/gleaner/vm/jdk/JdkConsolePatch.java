package dev.gleaner.vm.jdk;

interface JdkConsolePatch {}
