package dev.gleaner.bench.runner;

import dev.gleaner.api.ConfigurationException;
import dev.gleaner.bench.workloads.BinaryTrees;
import dev.gleaner.bench.workloads.Commonmark;
import dev.gleaner.bench.workloads.Fragments;
import dev.gleaner.bench.workloads.GcBench;
import dev.gleaner.bench.workloads.GsonOrders;
import dev.gleaner.bench.workloads.JavaParserSources;
import dev.gleaner.bench.workloads.JgraphtRoutes;
import dev.gleaner.bench.workloads.JsoupPages;
import dev.gleaner.bench.workloads.LruCache;
import dev.gleaner.bench.workloads.LuaWorld;
import dev.gleaner.bench.workloads.Server;
import dev.gleaner.bench.workloads.Splay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The built-in workloads. */
public enum Suite {
  GCBENCH(GcBench.class),
  BINARY_TREES(BinaryTrees.class),
  SPLAY(Splay.class),
  LRU_CACHE(LruCache.class),
  FRAGMENTS(Fragments.class),
  SERVER(Server.class),
  COMMONMARK(Commonmark.class),
  JSOUP(JsoupPages.class),
  GSON(GsonOrders.class),
  LUAJ(LuaWorld.class),
  JAVAPARSER(JavaParserSources.class),
  JGRAPHT(JgraphtRoutes.class);

  private static final List<String> JARS =
      List.of("bench", "commonmark", "jsoup", "gson", "luaj", "javaparser", "jgrapht", "jheaps");

  private final Class<?> mainClass;

  Suite(Class<?> mainClass) {
    this.mainClass = mainClass;
  }

  /**
   * Returns the workload of this name.
   *
   * @throws ConfigurationException if there is none
   */
  public static Suite named(String name) {
    for (Suite workload : values()) {
      if (workload.toString().equalsIgnoreCase(name.strip())) {
        return workload;
      }
    }
    List<String> choices = Arrays.stream(values()).map(Suite::toString).toList();
    throw new ConfigurationException(
        "unknown workload '" + name + "'; choose from " + String.join(", ", choices));
  }

  public Subject subject(Installation gleaner, long seed, double size, int iterations)
      throws IOException {
    List<Path> classPath = new ArrayList<>();
    Stream.concat(gleaner.benchJars().stream(), gleaner.libraries().stream())
        .filter(jar -> JARS.contains(jar.getFileName().toString().replaceFirst("-.*", "")))
        .forEach(classPath::add);
    List<String> arguments = Stream.of(seed, size, iterations).map(String::valueOf).toList();
    // A change to the runner itself must not cost the stored minimum heaps.
    Digest digest =
        new Digest()
            .addCode(
                classPath,
                name ->
                    name.endsWith(".class")
                        && (!name.startsWith("dev/gleaner/") || name.contains("/workloads/")));
    return new Subject(
        toString(),
        Subject.launch(classPath, mainClass.getName(), arguments),
        null,
        Subject.finish(digest, mainClass.getName(), arguments));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
