package dev.gleaner.bench.workloads;

import java.util.random.RandomGenerator;

/** Generates Java source that parses, though it would not compile. */
public final class JavaText {
  private final RandomGenerator random;

  public JavaText(RandomGenerator random) {
    this.random = random;
  }

  public String compilationUnit(int methods) {
    StringBuilder source = new StringBuilder("package p; import java.util.*;\n");
    source.append("public class Generated<T> { record Pair(int a, T b) {}\n");
    for (int i = 0; i < methods; i++) {
      source.append("/** Method. */ @Deprecated void m").append(i);
      source.append("(T item, int... rest) ").append(block(0)).append('\n');
    }
    return source.append('}').toString();
  }

  private String expression(int depth) {
    int next = depth + 1;
    return switch (depth > 2 ? 6 + random.nextInt(2) : random.nextInt(8)) {
      case 0 -> expression(next) + " + " + expression(next);
      case 1 -> "(flag ? " + expression(next) + " : " + expression(next) + ")";
      case 2 -> "call(x -> " + expression(next) + ", \"text\\n\")";
      case 3 -> "new int[] {" + expression(next) + "}[0]";
      case 4 -> "switch (v0) { case 1, 2 -> " + expression(next) + "; default -> 0; }";
      case 5 -> "((Map<String, List<T>>) item).size()";
      case 6 -> "v" + random.nextInt(4);
      default -> Integer.toString(random.nextInt(1000));
    };
  }

  private String statement(int depth) {
    return switch (depth > 2 ? -1 : random.nextInt(7)) {
      case 0 -> "if (item instanceof String s) " + block(depth) + " else " + block(depth);
      case 1 -> "for (int i = 0; i < " + expression(1) + "; i++) " + block(depth);
      case 2 -> "try " + block(depth) + " catch (IllegalStateException | Error e) { throw e; }";
      case 3 -> "// comment\n" + statement(depth + 1);
      default -> "v" + random.nextInt(4) + " = " + expression(0) + ";";
    };
  }

  private String block(int depth) {
    return "{\n" + statement(depth + 1) + "\n" + statement(depth + 1) + "\n}";
  }
}
