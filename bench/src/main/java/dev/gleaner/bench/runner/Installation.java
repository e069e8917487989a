package dev.gleaner.bench.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The Gleaner under test.
 *
 * @param hostFlags the flags of the JVM that runs it
 * @param jar the command's jar, whose manifest names {@code libraries}
 * @param benchJars this module's jar and those that only it uses
 */
public record Installation(
    String version,
    List<String> hostFlags,
    Path jar,
    List<Path> libraries,
    List<Path> benchJars,
    List<Path> plugins) {
  /** The JDK that runs this code also runs every collector, HotSpot's included. */
  public static final String JAVA = System.getProperty("java.home") + "/bin/java";

  /** Returns the command up to and including {@code run} and its plugins. */
  List<String> runCommand() {
    List<String> command = new ArrayList<>(List.of(JAVA));
    command.addAll(hostFlags);
    command.addAll(List.of("-jar", jar.toString(), "run"));
    plugins.forEach(plugin -> command.add("--plugin=" + plugin));
    return command;
  }

  /** Returns a digest that changes with anything in it that could change a time. */
  Digest digest() throws IOException {
    return new Digest()
        .add(hostFlags.toString())
        .addCode(List.of(jar), _ -> true)
        .addCode(libraries, _ -> true)
        .addCode(plugins, _ -> true);
  }
}
