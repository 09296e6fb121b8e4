package dev.stockade.store.format;

import dev.stockade.inventory.Lots;
import org.jspecify.annotations.Nullable;

/** Where a purchase stands or stood in the queue, as lua/lib/queue/places.lua explains. */
public record StoredPlace(long generation, int round, long number) {
  /** Null for a purchase that never waited. */
  public static @Nullable StoredPlace decode(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    return in.hasMore() ? new StoredPlace(in.number(3), (int) in.number(2), in.count()) : null;
  }

  /** The number of its draw, from 1, or 0 if it came after a draw. */
  public int draw() {
    return round % 2 == 1 ? (round + 1) / 2 : 0;
  }

  /** Null unless it has a lot, in a draw that is public. */
  public @Nullable String lot(Draws draws) {
    return draws.publicSeed(draw()) == null ? null : Lots.text(number);
  }
}
