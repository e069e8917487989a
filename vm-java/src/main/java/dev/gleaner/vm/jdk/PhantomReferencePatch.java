package dev.gleaner.vm.jdk;

import org.jspecify.annotations.Nullable;

final class PhantomReferencePatch extends ReferencePatch {
  @Override
  @Substitute
  boolean refersTo0(@Nullable Object object) {
    return hasReferent(object);
  }

  @Override
  @Substitute
  void clear0() {
    dropReferent();
  }
}
