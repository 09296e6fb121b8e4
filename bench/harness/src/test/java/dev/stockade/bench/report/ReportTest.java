package dev.stockade.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @Test
  void aTargetIsMetOnItsLimitAndMissedJustPastIt() {
    assertThat(Target.atLeast(1.5, "rate", 1.5).verdict()).isEqualTo("met");
    assertThat(Target.atLeast(1.5, "rate", 1.47).verdict()).isEqualTo("missed by 2.0%");
    assertThat(Target.atMost(400, "bytes", 400).verdict()).isEqualTo("met");
    assertThat(Target.atMost(400, "bytes", 440).verdict()).isEqualTo("missed by 10.0%");
    assertThat(Target.atMost(0, "errors", 1).verdict()).isEqualTo("missed");
    assertThat(Target.atMost(1, "nothing measured", Double.NaN).verdict()).startsWith("missed");
  }

  @Test
  void rewritingASectionLeavesTheRestOfThePage(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("page.md"),
            "a\n<!-- x -->\nold\n<!-- /x -->\n<!-- y -->\nkept\n<!-- /y -->\n");
    new Page(file).rewrite("x", "first\n");
    new Page(file).rewrite("x", "$1 second\n");
    assertThat(file)
        .hasContent("a\n<!-- x -->\n\n$1 second\n\n<!-- /x -->\n<!-- y -->\nkept\n<!-- /y -->\n");
  }

  @Test
  void aPageWithoutTheMarkersIsLeftAlone(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("page.md"), "<!-- x -->\ntext\n");
    assertThatThrownBy(() -> new Page(file).rewrite("x", "new"))
        .hasMessageContaining("<!-- /x -->");
    assertThat(file).hasContent("<!-- x -->\ntext\n");
  }
}
