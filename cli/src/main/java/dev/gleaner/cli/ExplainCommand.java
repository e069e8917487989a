package dev.gleaner.cli;

import dev.gleaner.api.CollectorProvider;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.binding.Heap;
import dev.gleaner.binding.HeapOptions;
import dev.gleaner.vm.JavaVm;
import dev.gleaner.vm.VmOptions;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code gleaner explain}. */
@Command(
    name = "explain",
    customSynopsis = "gleaner explain [options] (Main | File.java | -jar app.jar) Class.method",
    description = "Show a method's IR after each pass, its frame, and what was decided and why.")
final class ExplainCommand extends ProgramCommand {
  @Override
  int run(List<String> args) throws IOException {
    if (operands.size() != 2) {
      throw new ConfigurationException(
          "give the options, then the program, then a method, as in: explain App.java App.main");
    }
    CollectorProvider provider = select(collector);
    Program program = program(operands.getFirst());
    VmOptions options = VmOptions.quiet(program.classPath(), skippedPasses);
    try (Heap heap = Heap.open(provider, new HeapOptions().reloadRoots(reloadRoots))) {
      System.out.print(JavaVm.explain(heap, options, program.mainClass(), operands.getLast()));
    }
    return 0;
  }
}
