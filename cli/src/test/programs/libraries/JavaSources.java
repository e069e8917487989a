// options: -Xmx8m
// stress: 1m
import com.github.javaparser.*;
import com.github.javaparser.ast.*;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.*;
import dev.gleaner.bench.workloads.JavaText;
import java.util.*;
import support.Jobs;

/** JavaParser parses, validates, rewrites and prints generated classes, and reports a syntax error. */
public class JavaSources {
  static Object job(Random random) {
    JavaParser parser = new JavaParser(new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_21));
    ParseResult<CompilationUnit> result = parser.parse(new JavaText(random).compilationUnit(6));
    CompilationUnit unit = result.getResult().orElseThrow(), edited = unit.clone();
    edited.findAll(NameExpr.class).forEach(name -> name.setName(name.getNameAsString().toUpperCase()));
    edited.findAll(MethodDeclaration.class).forEach(method -> method.addModifier(Modifier.Keyword.FINAL));
    String problem = parser.parse("class Broken { int x = " + random.nextInt(1000) + " }").getProblem(0).getMessage();
    return List.of(result.isSuccessful(), unit.stream().count(), unit.equals(edited), edited.toString().hashCode(), problem.hashCode());
  }

  public static void main(String[] args) throws Exception {
    Jobs.run(args, 8, JavaSources::job);
  }
}
