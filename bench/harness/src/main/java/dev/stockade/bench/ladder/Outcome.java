package dev.stockade.bench.ladder;

import dev.stockade.bench.report.Table;
import java.util.ArrayList;
import java.util.List;

/** What the buyers were told: how many got a unit, and how many never got a yes or a no. */
record Outcome(long stock, int bought, int stuck) {
  String describe() {
    List<String> faults = new ArrayList<>();
    if (bought > stock) {
      faults.add(Table.whole((double) (bought - stock)) + " oversold");
    }
    if (bought < stock) {
      faults.add(Table.whole((double) (stock - bought)) + " left unsold");
    }
    if (stuck > 0) {
      faults.add(Table.whole(stuck) + " stuck");
    }
    return faults.isEmpty() ? "exact" : String.join(", ", faults);
  }
}
