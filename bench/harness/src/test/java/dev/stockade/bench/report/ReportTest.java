package dev.stockade.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @Test
  void aSpreadHasTheMedianAndTheQuartiles() {
    assertThat(Spread.of(DoubleStream.of(9, 1, 3, 2, 4)).describe(1)).isEqualTo("3.0 (2.0 to 4.0)");
    assertThat(Spread.of(DoubleStream.of(4, 8))).isEqualTo(new Spread(5, 6, 7));
    assertThat(Spread.of(DoubleStream.of(4))).isEqualTo(new Spread(4, 4, 4));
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
