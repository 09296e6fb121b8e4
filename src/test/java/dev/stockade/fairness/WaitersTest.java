package dev.stockade.fairness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The audit's arrangement of the queue must answer as a list scanned from the front does. */
class WaitersTest {
  private record Entry(String id, Units needs) {}

  private final Random random = new Random(1);
  private final Shelves shelves = new Shelves();
  private final Waiters waiters = new Waiters(shelves);
  private final List<Entry> list = new ArrayList<>();

  @Test
  void agreesWithAPlainListAsPeopleAndUnitsComeAndGo() {
    for (int seq = 1; seq <= 20_000; seq++) {
      changeSomething(seq);

      List<Entry> fitting = list.stream().filter(it -> shelves.lacking(it.needs) == null).toList();
      assertThat(waiters.firstThatFits()).isEqualTo(fitting.isEmpty() ? null : fitting.get(0).id);
      Units taken = someUnits();
      List<String> passed =
          fitting.stream()
              .filter(
                  it -> !Collections.disjoint(it.needs.bySku().keySet(), taken.bySku().keySet()))
              .map(Entry::id)
              .toList();
      assertThat(waiters.passedBy(taken))
          .isIn(passed.isEmpty() ? Collections.singleton(null) : passed);
    }
  }

  private void changeSomething(int seq) {
    int choice = random.nextInt(4);
    int index = random.nextInt(20);
    if (choice == 0) {
      String sku = someSku();
      long from = shelves.available(sku);
      long to = random.nextInt(4);
      shelves.add(sku, to - from);
      waiters.stockMoved(sku, from, to);
    } else if (index >= list.size()) {
      Entry entry = new Entry("p" + seq, someUnits());
      list.add(entry);
      waiters.join(entry.id, "buyer", entry.needs, seq);
    } else if (choice == 1) {
      Entry changed = new Entry(list.get(index).id, someUnits());
      list.set(index, changed);
      waiters.changeInPlace(changed.id, changed.needs);
    } else {
      waiters.leave(list.remove(index).id);
    }
  }

  private Units someUnits() {
    Map<String, Long> units = new HashMap<>();
    for (int lines = 1 + random.nextInt(3); lines > 0; lines--) {
      units.put(someSku(), 1 + random.nextLong(3));
    }
    return new Units(units);
  }

  private String someSku() {
    return "sku" + random.nextInt(4);
  }
}
