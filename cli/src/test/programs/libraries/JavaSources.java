// options: -Xmx8m
// stress: 1m
import com.github.javaparser.*;
import com.github.javaparser.ast.*;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.*;
import java.util.*;
import support.Jobs;

/** JavaParser parses, validates, rewrites and prints generated classes, and reports a syntax error. */
public class JavaSources {
  static String expression(Random random, int depth) {
    return switch (depth > 2 ? 6 + random.nextInt(2) : random.nextInt(8)) {
      case 0 -> expression(random, depth + 1) + " + " + expression(random, depth + 1);
      case 1 -> "(flag ? " + expression(random, depth + 1) + " : " + expression(random, depth + 1) + ")";
      case 2 -> "call(x -> " + expression(random, depth + 1) + ", \"text\\n\")";
      case 3 -> "new int[] {" + expression(random, depth + 1) + "}[0]";
      case 4 -> "switch (v0) { case 1, 2 -> " + expression(random, depth + 1) + "; default -> 0; }";
      case 5 -> "((Map<String, List<T>>) item).size()";
      case 6 -> "v" + random.nextInt(4);
      default -> Integer.toString(random.nextInt(1000));
    };
  }

  static String statement(Random random, int depth) {
    return switch (depth > 2 ? 9 : random.nextInt(7)) {
      case 0 -> "if (item instanceof String s) " + block(random, depth) + " else " + block(random, depth);
      case 1 -> "for (int i = 0; i < " + expression(random, 1) + "; i++) " + block(random, depth);
      case 2 -> "try " + block(random, depth) + " catch (IllegalStateException | Error e) { throw e; }";
      case 3 -> "// comment\n" + statement(random, depth + 1);
      default -> "v" + random.nextInt(4) + " = " + expression(random, 0) + ";";
    };
  }

  static String block(Random random, int depth) {
    return "{\n" + statement(random, depth + 1) + "\n" + statement(random, depth + 1) + "\n}";
  }

  static Object job(Random random) {
    StringBuilder source = new StringBuilder("package p; import java.util.*; public class Generated<T> { record Pair(int a, T b) {}\n");
    for (int i = 0; i < 6; i++) source.append("/** Method. */ @Deprecated void m" + i + "(T item, int... rest) " + block(random, 0) + "\n");
    JavaParser parser = new JavaParser(new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_21));
    ParseResult<CompilationUnit> result = parser.parse(source + "}");
    CompilationUnit unit = result.getResult().orElseThrow(), edited = unit.clone();
    edited.findAll(NameExpr.class).forEach(name -> name.setName(name.getNameAsString().toUpperCase()));
    edited.findAll(MethodDeclaration.class).forEach(method -> method.addModifier(Modifier.Keyword.FINAL));
    String problem = parser.parse("class Broken { int x = " + expression(random, 1) + " }").getProblem(0).getMessage();
    return List.of(result.isSuccessful(), unit.stream().count(), unit.equals(edited), edited.toString().hashCode(), problem.hashCode());
  }

  public static void main(String[] args) throws Exception {
    Jobs.run(args, 8, JavaSources::job);
  }
}
