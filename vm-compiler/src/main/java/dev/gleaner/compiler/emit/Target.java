package dev.gleaner.compiler.emit;

import dev.gleaner.compiler.host.CodeLoader;
import dev.gleaner.compiler.ir.Kind;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * What the backend needs to know of the heap and the runtime.
 *
 * @param mutatorType the class of the hidden argument: {@link Mutator} or a subclass
 * @param reloadsRoots whether objects on the shadow stack may move
 */
public record Target(CodeLoader loader, Type mutatorType, boolean reloadsRoots) {
  /** The name of the one static method in each class of compiled code. */
  public static final String METHOD = "run";

  /** Returns the descriptor of a host method that takes the hidden arguments, then these. */
  public String descriptor(List<Kind> parameters, Kind result) {
    StringBuilder descriptor =
        new StringBuilder("(").append(mutatorType.getDescriptor()).append('J');
    for (Kind parameter : parameters) {
      descriptor.append(parameter.hostType().getDescriptor());
    }
    return descriptor.append(')').append(result.hostType().getDescriptor()).toString();
  }
}
