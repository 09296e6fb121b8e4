package dev.stockade.bench.ladder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.bench.report.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoreboardTest {
  @Test
  void aRunOfSomeRungsRewritesOnlyTheirRows(@TempDir Path folder) throws IOException {
    Page page =
        new Page(
            Files.writeString(
                folder.resolve("page.md"), "<!-- ladder -->\nTo do\n<!-- /ladder -->"));
    board(103, Rung.SETNX, Rung.STOCKADE).write(page, "First run.\n");
    board(98, Rung.UNGUARDED, Rung.STOCKADE).write(page, "Second run.\n");

    assertThat(page.read("ladder"))
        .containsPattern(
            "No guard +\\| 2 left unsold.*\n.*no expiry +\\| 3 oversold.*\n.*0` +\\| 2 left")
        .endsWith("|\n\nFirst run.\nSecond run.\n\n");

    board(100, Rung.values()).write(page, "Whole run.\n");

    assertThat(page.read("ladder")).doesNotContain("sold ").endsWith("|\n\nWhole run.\n\n");
  }

  @Test
  void aRungDepartsFromThePageByTheKindOfItsOutcomeAndNotByItsCount(@TempDir Path folder)
      throws IOException {
    Page page =
        new Page(Files.writeString(folder.resolve("page.md"), "<!-- ladder --><!-- /ladder -->"));
    board(103, Rung.SETNX).write(page, "");
    board(100, Rung.STOCKADE_WAITING).write(page, "");

    assertThat(board(1500, Rung.SETNX).departingFrom(page)).isEmpty();
    assertThat(board(100, Rung.SETNX, Rung.STOCKADE_WAITING, Rung.STOCKADE).departingFrom(page))
        .containsExactly(Rung.SETNX, Rung.STOCKADE);
    assertThat(board(99, Rung.SETNX).departingFrom(page)).containsExactly(Rung.SETNX);
    assertThat(board(101, Rung.STOCKADE_WAITING).departingFrom(page))
        .containsExactly(Rung.STOCKADE_WAITING);
  }

  private static Scoreboard board(int bought, Rung... rungs) {
    Outcome outcome = new Outcome(100, bought, 0);
    Scoreboard board = new Scoreboard();
    for (Rung rung : rungs) {
      board.add(
          rung,
          new Scoreboard.Calm(outcome, 1),
          new Scoreboard.Faults(outcome, outcome, null, outcome));
    }
    return board;
  }
}
