package com.example.copying;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** In Gleaner's docs/plugins.md, a block of Java or XML follows a link to the file it quotes. */
class TutorialTest {
  private static final Path TUTORIAL = Path.of("../../docs/plugins.md");
  private static final Pattern EXCERPT =
      Pattern.compile("(?:]\\(([^)]+)\\):\n\n)?```(?:java|xml)\n(.*?)```", Pattern.DOTALL);

  @Test
  void everyExcerptIsInItsSource() throws IOException {
    List<MatchResult> excerpts = EXCERPT.matcher(Files.readString(TUTORIAL)).results().toList();
    assertThat(excerpts).isNotEmpty();
    for (MatchResult excerpt : excerpts) {
      assertThat(excerpt.group(1)).as("the link before%n%s", excerpt.group(2)).isNotNull();
      assertThat(TUTORIAL.resolveSibling(excerpt.group(1))).content().contains(excerpt.group(2));
    }
  }
}
