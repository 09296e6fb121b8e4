package dev.stockade.store;

import dev.stockade.inventory.Lots;
import dev.stockade.inventory.Rules;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Draws;
import java.time.Instant;

/**
 * What seldom changes in a sale: its rules and its catalogue. An instance keeps a copy, and packs
 * its calls by it. Each call names the copy's version, and does nothing if that is out of date.
 *
 * @param seeds of its draws: see {@link Draws}
 */
public record Setup(
    String sale,
    String version,
    Instant createdAt,
    Rules rules,
    String seeds,
    String catalogueVersion,
    Catalogue catalogue) {

  public Setup with(Catalogue whole) {
    return new Setup(sale, version, createdAt, rules, seeds, catalogueVersion, whole);
  }

  public Draws draws(int revealed) {
    return new Draws(seeds, revealed);
  }

  /** A buyer's lot in the latest draw, or 0 if the sale has no queue. */
  public long lotOf(String buyer, int weight) {
    String seed = rules.hasQueue() ? draws(0).latestSeed() : null;
    return seed == null ? 0 : Lots.of(seed, buyer, weight);
  }

  @Override
  public String toString() {
    return "The setup of " + sale; // A seed may be a secret.
  }
}
