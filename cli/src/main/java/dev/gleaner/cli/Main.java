package dev.gleaner.cli;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.binding.HeapFailure;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Picks the subcommand, and turns its failures into messages and exit statuses. */
@Command(
    name = "gleaner",
    description = "Runs Java programs on a garbage collector of your choice.",
    mixinStandardHelpOptions = true,
    subcommands = {
      RunCommand.class,
      CollectorsCommand.class,
      ExplainCommand.class,
      BenchCommand.class,
      TckCommand.class
    })
public final class Main {
  private static final int COMPILATION_FAILED = 1;
  private static final int BAD_USAGE = 2;
  private static final int GLEANER_FAILED = 70;

  private Main() {}

  public static void main(String[] args) {
    System.exit(execute(List.of(args)));
  }

  private static int execute(List<String> args) {
    try {
      return dispatch(args);
    } catch (ConfigurationException e) {
      complain(printable(String.valueOf(e.getMessage())));
      return BAD_USAGE;
    } catch (SourceFile.CompilationException e) {
      System.err.print(e.getMessage());
      complain("compilation failed");
      return COMPILATION_FAILED;
    } catch (IOException e) {
      complain(e.toString());
      return GLEANER_FAILED;
    } catch (RuntimeException | Error e) {
      complain(e instanceof HeapFailure ? "the heap is damaged" : "internal error");
      e.printStackTrace();
      return GLEANER_FAILED;
    }
  }

  /** Dispatches by hand because picocli would inspect every subcommand on every start. */
  private static int dispatch(List<String> args) throws IOException {
    if (args.isEmpty()) {
      new CommandLine(new Main()).usage(System.err);
      return BAD_USAGE;
    }
    List<String> rest = args.subList(1, args.size());
    return switch (args.getFirst()) {
      case "run" -> new RunCommand().execute(rest);
      case "collectors" -> new CollectorsCommand().execute(rest);
      case "explain" -> new ExplainCommand().execute(rest);
      case "bench" -> BenchCommand.dispatch(args);
      case "tck" -> new TckCommand().execute(rest);
      case "help", "--help", "-h" -> {
        CommandLine all = new CommandLine(new Main());
        all.getSubcommands().getOrDefault(String.join(" ", rest), all).usage(System.out);
        yield 0;
      }
      case "--version", "-version", "-V" -> {
        System.out.println("gleaner " + Main.class.getPackage().getImplementationVersion());
        yield 0;
      }
      default ->
          throw new ConfigurationException(
              "unknown command '%s'; choose from %s"
                  .formatted(
                      args.getFirst(),
                      String.join(", ", new CommandLine(new Main()).getSubcommands().keySet())));
    };
  }

  /** The user's text must not break a line or drive the terminal. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }

  private static void complain(String message) {
    System.err.println("gleaner: " + message);
  }
}
