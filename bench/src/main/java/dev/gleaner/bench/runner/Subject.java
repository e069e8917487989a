package dev.gleaner.bench.runner;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program to time.
 *
 * @param command what follows the collector's options, for both {@code java} and {@code run}
 * @param standardInput a file, or null for no input
 * @param digest changes with the program, its input and the JDK
 */
public record Subject(
    String name, List<String> command, @Nullable Path standardInput, String digest) {
  /** Describes a user's program. {@code options} are those that java and Gleaner both take. */
  public static Subject of(
      List<String> options,
      List<Path> classPath,
      String mainClass,
      List<String> arguments,
      @Nullable Path standardInput)
      throws IOException {
    Digest digest = new Digest().addCode(classPath, _ -> true).add(options.toString());
    if (standardInput != null) {
      digest.addContent(standardInput);
    }
    for (String argument : arguments) {
      if (new File(argument).isFile() && Files.isReadable(Path.of(argument))) {
        digest.addContent(Path.of(argument));
      }
    }
    List<String> command = new ArrayList<>(options);
    command.addAll(launch(classPath, mainClass, arguments));
    return new Subject(mainClass, command, standardInput, finish(digest, mainClass, arguments));
  }

  static List<String> launch(List<Path> classPath, String mainClass, List<String> arguments) {
    String path = String.join(File.pathSeparator, classPath.stream().map(Path::toString).toList());
    List<String> command = new ArrayList<>(List.of("-cp", path, mainClass));
    command.addAll(arguments);
    return command;
  }

  static String finish(Digest digest, String mainClass, List<String> arguments) {
    arguments.forEach(digest::add);
    return digest.add(mainClass).add(Runtime.version().toString()).finish();
  }
}
