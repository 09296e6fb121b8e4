package dev.stockade.fairness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The audit's arrangement of the queue must answer as a list scanned from the front does. */
class WaitersTest {
  private record Entry(String id, int seq, List<Units> carts) {}

  private final Random random = new Random(1);
  private final Shelves shelves = new Shelves();
  private final Waiters waiters = new Waiters(shelves);
  private final List<Entry> list = new ArrayList<>();

  @Test
  void agreesWithAPlainListAsPeopleAndUnitsComeAndGo() {
    for (int seq = 1; seq <= 20_000; seq++) {
      changeSomething(seq);

      Stream<String> fitting =
          list.stream()
              .flatMap(it -> fitting(it).map(cart -> it.id + " " + it.carts.indexOf(cart)));
      Waiters.Seat due = waiters.firstThatFits();
      assertThat(due == null ? null : due.waiter().id() + " " + due.choice())
          .isEqualTo(fitting.findFirst().orElse(null));

      Units taken = someUnits();
      Set<String> skus = taken.bySku().keySet();
      List<String> passed =
          list.stream()
              .filter(
                  it ->
                      fitting(it)
                          .anyMatch(cart -> !Collections.disjoint(cart.bySku().keySet(), skus)))
              .map(Entry::id)
              .toList();
      assertThat(waiters.passedBy(taken))
          .isIn(passed.isEmpty() ? Collections.singleton(null) : passed);
    }
  }

  private Stream<Units> fitting(Entry entry) {
    return entry.carts.stream().filter(cart -> shelves.lacking(cart) == null);
  }

  private void changeSomething(int seq) {
    int choice = random.nextInt(4);
    int index = random.nextInt(20);
    if (seq % 1_000 == 0) {
      List<String> left = new ArrayList<>();
      waiters.leaveAll(left::add);
      assertThat(left).hasSameElementsAs(list.stream().map(Entry::id).toList());
      list.clear();
    } else if (seq % 100 == 0) {
      waiters.renumber(0, waiter -> -waiter.number());
      list.replaceAll(entry -> new Entry(entry.id, -entry.seq, entry.carts));
      list.sort(Comparator.comparingInt(Entry::seq));
    } else if (choice == 0) {
      String sku = someSku();
      long from = shelves.onSale(sku);
      long to = random.nextInt(4);
      shelves.add(sku, to - from);
      waiters.stockMoved(sku, from, to);
    } else if (index >= list.size()) {
      list.add(seated("p" + seq, seq));
    } else if (choice == 1) {
      list.set(index, seated(list.get(index).id, list.get(index).seq));
    } else {
      waiters.leave(list.remove(index).id);
    }
  }

  private Entry seated(String id, int seq) {
    List<Units> carts = Stream.generate(this::someUnits).limit(1 + random.nextInt(3)).toList();
    waiters.put(id, 0, seq, 1, null, carts);
    return new Entry(id, seq, carts);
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
