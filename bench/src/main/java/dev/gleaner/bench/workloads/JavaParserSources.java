package dev.gleaner.bench.workloads;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.expr.NameExpr;
import java.util.List;

/** A refactoring tool: JavaParser parses a project's files, renames variables and prints them. */
public final class JavaParserSources extends DocumentStore<CompilationUnit> {
  private final JavaParser parser =
      new JavaParser(
          new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.RAW));

  private JavaParserSources(Input input) {
    super(input, 100, 12);
  }

  @Override
  CompilationUnit parseNew() {
    ParseResult<CompilationUnit> result = parser.parse(new JavaText(random).compilationUnit(6));
    check(result.isSuccessful(), "the source parses");
    return result.getResult().orElseThrow();
  }

  @Override
  long use(CompilationUnit unit) {
    List<NameExpr> names = unit.findAll(NameExpr.class);
    names.forEach(name -> name.setName("renamed" + random.nextInt(100)));
    return names.size();
  }

  @Override
  String print(CompilationUnit unit) {
    return unit.toString();
  }

  public static void main(String[] args) throws Exception {
    run(args, input -> new JavaParserSources(input).filled());
  }
}
