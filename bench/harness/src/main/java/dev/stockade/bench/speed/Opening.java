package dev.stockade.bench.speed;

import dev.stockade.bench.report.Table;

/** The big drop's opening, which happened once, when the drop was filled. */
final class Opening {
  private Opening() {}

  static Result run(Stage stage) {
    Drop drop = stage.field().bigDrop().drop();
    return new Result(
        new Table(
                Table.whole(drop.joined) + " waiting, " + Table.whole(drop.units) + " units",
                "Stockade")
            .add("Redis bytes for each waiting purchase", Table.whole(drop.bytesEach))
            .add("Until all turns have begun, s", Table.decimal(drop.opening.seconds(), 2))
            .add("Longest Redis call, ms", Table.decimal(drop.opening.longestCallMillis(), 1)));
  }
}
