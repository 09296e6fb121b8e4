package dev.stockade.store.format;

import org.jspecify.annotations.Nullable;

/**
 * The seeds of a sale's draws, as lua/lib/queue/seeds.lua has them.
 *
 * @param revealed the number of the latest draw whose seed is public
 */
public record Draws(String seeds, int revealed) {
  private static final int SEED_LENGTH = 32;

  /** The seed of a draw, by its number from 1. Null for a draw that never happened, or will not. */
  public @Nullable String seed(int draw) {
    String seed = draw < 1 ? "-" : seeds.substring((draw - 1) * SEED_LENGTH, draw * SEED_LENGTH);
    return seed.startsWith("-") ? null : seed;
  }

  public @Nullable String latestSeed() {
    return seed(seeds.length() / SEED_LENGTH);
  }

  public @Nullable String publicSeed(int draw) {
    return draw <= revealed ? seed(draw) : null;
  }

  @Override
  public String toString() {
    return revealed + " draws"; // The latest seed may be a secret.
  }
}
