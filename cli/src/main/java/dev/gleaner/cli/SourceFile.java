package dev.gleaner.cli;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.gleaner.api.ConfigurationException;
import dev.gleaner.compiler.ir.Kind;
import dev.gleaner.guest.Gc;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a program given as source, by the rules of {@code java File.java}: the file may have any
 * name, and the other source files that it uses are found from the root of its package.
 */
final class SourceFile implements TaskListener {
  /** The source has errors. The message is what javac printed. */
  static final class CompilationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    CompilationException(String diagnostics) {
      super(diagnostics);
    }
  }

  private static final List<String> JAVAC_OPTIONS =
      List.of("-proc:none", "-Xprefer:source", "-Xlint:none");

  private final Path file;
  private final StandardJavaFileManager files;
  private final JavacTask task;
  private @Nullable CompilationUnitTree unit;
  private @Nullable String mainClass;

  private SourceFile(Path file, StandardJavaFileManager files, JavacTask task) {
    this.file = file;
    this.files = files;
    this.task = task;
  }

  /**
   * Compiles into a temporary folder, which lasts as long as the process.
   *
   * @throws CompilationException if javac finds errors
   * @throws ConfigurationException if no class in the file can be launched
   */
  static Program compile(Path file, List<Path> classPath) throws IOException {
    Path classes = Files.createTempDirectory("gleaner");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(classes)));

    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter diagnostics = new StringWriter();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH,
          Stream.concat(classPath.stream(), Stream.of(guestApi())).toList());
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      List<JavaFileObject> sources = List.of(underAnyName(files, file));
      JavacTask task =
          (JavacTask) javac.getTask(diagnostics, files, null, JAVAC_OPTIONS, null, sources);
      SourceFile source = new SourceFile(file, files, task);
      task.addTaskListener(source);
      if (!task.call()) {
        throw new CompilationException(diagnostics.toString());
      }
      if (source.mainClass == null) {
        throw new ConfigurationException(
            "no main method in '" + file + "'; put one in its first class, or the one of its name");
      }
      return new Program(
          source.mainClass, Stream.concat(Stream.of(classes), classPath.stream()).toList());
    }
  }

  private static Path guestApi() {
    URL home = Gc.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(home.toString()));
  }

  private static JavaFileObject underAnyName(StandardJavaFileManager files, Path file) {
    return new ForwardingJavaFileObject<>(files.getJavaFileObjects(file).iterator().next()) {
      @Override
      public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.endsWith("-info");
      }
    };
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.PARSE && unit == null) {
      unit = event.getCompilationUnit();
      findSourcesAround(unit);
    }
  }

  @Override
  public void started(TaskEvent event) {
    // By now javac knows every class's members, and has not yet discarded any tree.
    if (event.getKind() == TaskEvent.Kind.ANALYZE && unit != null && mainClass == null) {
      mainClass = findMainClass(unit);
    }
  }

  private void findSourcesAround(CompilationUnitTree unit) {
    Path root = file.toAbsolutePath().normalize().getParent();
    if (unit.getPackageName() != null) {
      for (String name : List.of(unit.getPackageName().toString().split("\\.")).reversed()) {
        root = root != null && root.endsWith(name) ? root.getParent() : null;
      }
    }
    // A file outside its package's folder stands alone.
    if (root != null) {
      try {
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(root));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Returns the first class if it has a main method, else the one named as the file if it has. */
  private @Nullable String findMainClass(CompilationUnitTree unit) {
    List<TypeElement> candidates = new ArrayList<>();
    for (var declaration : unit.getTypeDecls()) {
      TreePath path = new TreePath(new TreePath(unit), declaration);
      if (Trees.instance(task).getElement(path) instanceof TypeElement type
          && (candidates.isEmpty() || file.endsWith(type.getSimpleName() + ".java"))) {
        candidates.add(type);
      }
    }
    for (TypeElement type : candidates) {
      if (ElementFilter.methodsIn(task.getElements().getAllMembers(type)).stream()
          .anyMatch(method -> method.getSimpleName().contentEquals("main"))) {
        return task.getElements().getBinaryName(type).toString();
      }
    }
    return null;
  }

  private static void delete(Path folder) {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      System.err.println("gleaner: cannot remove " + folder + ": " + e);
    }
  }
}
