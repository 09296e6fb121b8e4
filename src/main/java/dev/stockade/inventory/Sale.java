package dev.stockade.inventory;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sale as it stood at one moment.
 *
 * @param now that moment, by Redis's clock
 * @param seq its latest event
 * @param totals over all {@code itemCount} items, even where {@code items} has only some
 * @param waiting how many purchases wait in its queue
 * @param draw null until its queue is drawn
 */
public record Sale(
    String id,
    Instant createdAt,
    Instant now,
    long seq,
    Rules rules,
    int itemCount,
    Counts totals,
    List<Item> items,
    long waiting,
    @Nullable Draw draw) {

  /**
   * One item's counts.
   *
   * @param wanted its units in waiting carts
   * @param obtainable what is available of it and of the items that it uses
   */
  public record Item(
      String sku,
      Counts counts,
      @Nullable Long limitPerBuyer,
      Cart uses,
      long wanted,
      long obtainable) {
    /** Works out {@code obtainable}, for items among which are all that they use. */
    public static List<Item> withObtainable(List<Item> items) {
      Map<String, Long> available = new HashMap<>();
      if (items.stream().anyMatch(item -> !item.uses().isEmpty())) {
        items.forEach(item -> available.put(item.sku(), item.counts().available()));
      }
      return items.stream().map(item -> item.boundBy(available)).toList();
    }

    private Item boundBy(Map<String, Long> available) {
      long most = counts.available();
      for (Cart.Line use : uses.lines()) {
        most = Math.min(most, available.getOrDefault(use.sku(), 0L) / use.quantity());
      }
      return new Item(sku, counts, limitPerBuyer, uses, wanted, most);
    }
  }

  public record Draw(Instant at, String seed) {}

  public enum State {
    SCHEDULED,
    OPEN,
    PAUSED,
    CLOSED;

    /** The contract's word for it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public State state() {
    return rules.stateAt(now);
  }

  public Sale withItems(List<Item> others) {
    return new Sale(id, createdAt, now, seq, rules, itemCount, totals, others, waiting, draw);
  }

  public Sale withoutDraw() {
    return new Sale(id, createdAt, now, seq, rules, itemCount, totals, items, waiting, null);
  }
}
