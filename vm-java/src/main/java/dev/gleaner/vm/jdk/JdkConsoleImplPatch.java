package dev.gleaner.vm.jdk;

import java.nio.charset.Charset;

final class JdkConsoleImplPatch implements JdkConsolePatch {
  JdkConsoleImplPatch(Charset in, Charset out) {}
}
