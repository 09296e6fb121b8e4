package dev.stockade.inventory;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A sale as it stood at one moment.
 *
 * @param now that moment, by Redis's clock
 * @param seq its latest event
 * @param totals over all {@code itemCount} items, even where {@code items} has only some
 * @param soldOut whether every item that can be in a cart is
 * @param draw null until its queue's latest draw has happened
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
    Figures figures,
    boolean soldOut,
    @Nullable Draw draw) {

  /**
   * One item's counts.
   *
   * @param wanted its units in waiting purchases' first choices
   * @param obtainable what is available of it and of the items that it uses
   * @param soldOut whether nobody could get one even if every hold came back
   */
  public record Item(
      String sku,
      Counts counts,
      @Nullable Long limitPerBuyer,
      Cart uses,
      ItemTraits traits,
      long wanted,
      long obtainable,
      boolean soldOut) {

    /** Works out the figures that depend on the counts of the items that it uses. */
    public static Item of(
        String sku,
        @Nullable Long limitPerBuyer,
        Cart uses,
        ItemTraits traits,
        long wanted,
        Function<String, Counts> countsOf) {
      Counts counts = countsOf.apply(sku);
      long obtainable = counts.available();
      boolean soldOut = counts.left() == 0;
      for (Cart.Line use : uses.lines()) {
        Counts used = countsOf.apply(use.sku());
        obtainable = Math.min(obtainable, used.available() / use.quantity());
        soldOut |= used.left() < use.quantity();
      }
      return new Item(sku, counts, limitPerBuyer, uses, traits, wanted, obtainable, soldOut);
    }

    /** Whether it keeps its sale from being sold out. */
    public boolean isStillToBeHad() {
      return !soldOut && !traits.capacityOnly();
    }
  }

  /**
   * What its purchases add up to.
   *
   * @param unitsHeld as carts count them, so without what their items use
   * @param purchases how many have each status now
   * @param turns how many its queue has given
   * @param joined how many purchases have ever waited
   */
  public record Figures(
      long unitsHeld, long unitsSold, Map<Status, Long> purchases, long turns, long joined) {
    public static final Figures NONE = new Figures(0, 0, Map.of(), 0, 0);

    public long purchases(Status status) {
      return purchases.getOrDefault(status, 0L);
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

  /** The sale that a definition would make, before anything is sold. */
  public static Sale untouched(String id, SaleDefinition definition, Instant now) {
    List<Item> items = definition.untouchedItems();
    Counts totals = items.stream().map(Item::counts).reduce(Counts.ZERO, Counts::plus);
    boolean soldOut = items.stream().noneMatch(Item::isStillToBeHad);
    return new Sale(
        id,
        now,
        now,
        0,
        definition.rules(),
        items.size(),
        totals,
        items,
        Figures.NONE,
        soldOut,
        null);
  }

  public State state() {
    return rules.stateAt(now);
  }

  /** How many purchases wait in its queue. */
  public long waiting() {
    return figures.purchases(Status.WAITING);
  }

  public Sale withoutDraw() {
    return new Sale(
        id, createdAt, now, seq, rules, itemCount, totals, items, figures, soldOut, null);
  }
}
