package dev.gleaner.compiler.host;

import dev.gleaner.binding.FastPaths;
import dev.gleaner.compiler.ir.Position;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The host's class loader for one heap's compiled code. A class is generated when the host first
 * resolves its name, so exactly the methods that run are translated.
 *
 * <p>The loader is not parallel capable: its monitor is the one lock of translation and linking.
 * Whoever holds it never waits for a collection, so a running mutator may wait for it.
 */
public final class CodeLoader extends ClassLoader {
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private final FastPaths fastPaths;
  private final Object runtime;
  private final Map<String, Supplier<HostClass>> declared = new HashMap<>();
  private final Map<String, NavigableMap<Integer, Position>> positions = new ConcurrentHashMap<>();

  /** Makes a loader, through which its classes can find {@code runtime}. */
  public CodeLoader(FastPaths fastPaths, Object runtime) {
    super("guest", runtime.getClass().getClassLoader());
    this.fastPaths = fastPaths;
    this.runtime = runtime;
  }

  /** Returns the loader of a generated or {@linkplain #copy copied} class. */
  public static CodeLoader of(Class<?> loaded) {
    return (CodeLoader) loaded.getClassLoader();
  }

  public FastPaths fastPaths() {
    return fastPaths;
  }

  public Object runtime() {
    return runtime;
  }

  /** Gives this loader a copy of a class, whose static finals can then be this heap's constants. */
  public synchronized Class<?> copy(Class<?> template) {
    String file = "/" + Type.getInternalName(template) + ".class";
    try (InputStream in = Objects.requireNonNull(template.getResourceAsStream(file))) {
      byte[] bytes = in.readAllBytes();
      return defineClass(template.getName(), bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Says how to generate the class of an internal name, unless that was said before. */
  public synchronized void declare(String name, Supplier<HostClass> generator) {
    declared.putIfAbsent(name, generator);
  }

  /** Returns the class of an internal name, generating it if need be. */
  public Class<?> load(String name) {
    try {
      return Class.forName(name.replace('/', '.'), false, this);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns a new instance of the class of an internal name. */
  public Object instantiate(String name) {
    try {
      return load(name).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    Supplier<HostClass> generator = declared.get(name.replace('.', '/'));
    if (generator == null) {
      return super.loadClass(name, resolve);
    }
    HostClass generated = generator.get();
    loaded = defineClass(name, generated.bytes(), 0, generated.bytes().length);
    if (!generated.positions().isEmpty()) {
      positions.put(name, generated.positions());
    }
    return loaded;
  }

  /** Returns up to {@code limit} frames of guest code on this thread, innermost first. */
  public static List<Position> guestStack(int limit) {
    return WALKER.walk(
        frames -> {
          List<Position> stack = new ArrayList<>();
          for (var i = frames.iterator(); stack.size() < limit && i.hasNext(); ) {
            addFrames(positionOf(i.next()), stack);
          }
          return stack;
        });
  }

  /** Returns where this thread is in guest code, even if that is a hidden method. */
  static @Nullable Position innermostPosition() {
    return WALKER
        .walk(frames -> frames.map(CodeLoader::positionOf).filter(p -> p != null).findFirst())
        .orElse(null);
  }

  private static @Nullable Position positionOf(StackWalker.StackFrame frame) {
    return frame.getDeclaringClass().getClassLoader() instanceof CodeLoader loader
        ? loader.positionAt(frame.getClassName(), frame.getByteCodeIndex())
        : null;
  }

  private @Nullable Position positionAt(String hostClass, int offset) {
    NavigableMap<Integer, Position> table = positions.get(hostClass);
    var entry = table == null ? null : table.floorEntry(offset);
    return entry == null ? null : entry.getValue();
  }

  /** Returns the frames of guest code in another thread's stack trace. It takes no lock. */
  public List<Position> guestStack(StackTraceElement[] trace) {
    List<Position> stack = new ArrayList<>();
    for (StackTraceElement frame : trace) {
      addFrames(positionAt(frame.getClassName(), frame.getLineNumber()), stack);
    }
    return stack;
  }

  private static void addFrames(@Nullable Position innermost, List<Position> stack) {
    for (Position p = innermost; p != null; p = p.caller()) {
      if (!p.method().isHidden()) {
        stack.add(p);
      }
    }
  }
}
