package dev.gleaner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gleaner.cli.Launch.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A mistake on the command line gets one line with the cause and the choices. */
class MistakesIT extends CommandFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          walk                                      | unknown command 'walk'    | run, collectors
          run                                       | no program                | File.java
          run --gc=g1 Echo                          | unknown collector 'g1'    | choose from immix, immix-full
          run --gc=immix,g1 Echo                    | unknown collector 'g1'    | choose from immix, immix-full
          run -Dgleaner.gc=g1 Echo                  | unknown collector 'g1'    | choose from immix, immix-full
          run --plugin plugin --gc=absent Echo      | it needs a                | borrowed, immix
          run -XX:+UseG1GC Echo                     | unknown option '-XX:+Use  | --gc-option, --gc-threads
          run --stres=1k Echo                       | unknown option '--stres   | --stress
          collectors --xml                          | unknown option '--xml'    | --json
          run --gc                                  | Missing                   | --gc
          run -Xmx64q Echo                          | -Xmx: '64q' is not a size | 64m
          run -Xms-1 Echo                           | -Xms: '-1' is not a size  | 64m
          run -Xssbig Echo                          | -Xss: 'big' is not a size | 64m
          run --stress=often Echo                   | 'often' is not a size     | 64m
          run -Xmx64 Echo                           | a heap of 64              | 2m to 16g
          run -Xmx17g Echo                          | a heap of 17g             | 2m to 16g
          run -Xms32m -Xmx16m Echo                  | minimum heap, 32m         | maximum, 16m
          run -Xss1 Echo                            | stack                     | choose from
          run --gc-threads=0 Echo                   | 0 collector threads       | 1 to
          run --gc-threads=two Echo                 | --gc-threads              | 'two'
          run --gc-option colour=red Echo           | no option 'colour'        | immix
          run --gc-option colour Echo               | --gc-option               | KEY=VALUE
          run --no-pass=parsing Echo                | 'parsing'                 | safepoints
          run --finalizers=never Echo               | unknown mode 'never'      | thread, mutator
          explain Echo                              | then a method             | App.main
          explain Echo Echo.mane                    | no method 'mane'          | main
          explain Echo Ecko.main                    | the class 'Ecko'          | Class.method
          run --metrics-port=70000 Echo             | 70000 is no port          | 1 to 65535
          tck --gc=stock --test=unheard             | contains 'unheard'        | choose from aDeep
          tck --gc=stock --gc-option colour=red     | no option 'colour'        | 'stock'
          run --plugin nowhere Echo                 | --plugin                  | 'nowhere'
          run --plugin . Echo                       | no collector in           | META-INF/services
          run --stats=nowhere/stats.json Echo       | --stats: cannot write     | nowhere/stats.json
          run --events=nowhere/events.json Echo     | --events: cannot write    | nowhere/events.json
          run Ecko                                  | Ecko                      | class path
          run java.lang.Object                      | java.lang.Object          | main
          run Echo.class                            | is a class file           | -cp
          run Nowhere.java                          | no file                   | Nowhere.java
          run -jar nowhere.jar                      | no file                   | nowhere.jar
          run -jar Echo.class                       | as a jar                  | Echo.class
          run -jar plugin.jar                       | no Main-Class             | -cp
          """)
  void getsOneLine(String args, String cause, String choices) throws Exception {
    assertOneLine(gleaner(args), cause, choices);
  }

  @Test
  void aLineBreakInAnArgumentDoesNotBreakTheLine() throws Exception {
    assertOneLine(gleaner("run --gc=a\nb Echo"), "unknown collector 'a?b'");
  }

  @Test
  void aForgottenReportNameDoesNotOverwriteTheProgram() throws Exception {
    Path source = write("Precious.java", "void main() {}");
    assertOneLine(gleaner("run --stats Precious.java 10"), "would overwrite 'Precious.java'");
    assertThat(source).hasContent("void main() {}");
  }

  @Test
  void aSourceFileNeedsAMainMethod() throws Exception {
    write("Idle.java", "class Idle {}");
    assertOneLine(gleaner("run Idle.java"), "no main method in 'Idle.java'");
  }

  private static void assertOneLine(Result result, String... parts) {
    assertThat(result.err()).startsWith("gleaner: ").contains(parts).hasLineCount(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.status()).isEqualTo(2);
  }
}
