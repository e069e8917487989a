package dev.gleaner.vm.jdk;

final class ProxyingConsolePatch {
  ProxyingConsolePatch(JdkConsolePatch console) {}
}
