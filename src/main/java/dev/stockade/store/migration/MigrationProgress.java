package dev.stockade.store.migration;

import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Lots;
import dev.stockade.store.format.Draws;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.StoredPlace;
import dev.stockade.store.format.Unpacker;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far a migration has come, and the state of the queue at that event. It is stored with each
 * page, so any runner can go on from it.
 *
 * @param attempt tells this migration from one that a failover has undone
 * @param mark the id of the last block
 * @param commitment of the queue, or null while the sale has none
 * @param seeds of all draws so far, as lua/lib/queue/seeds.lua has them
 * @param drawnAt 0 until the latest draw has happened
 */
record MigrationProgress(
    String attempt,
    long seq,
    String mark,
    @Nullable String commitment,
    String seeds,
    long drawnAt) {
  private static final int SEED_LENGTH = 32;
  private static final String NEVER_DRAWN = "-".repeat(SEED_LENGTH);

  static MigrationProgress start() {
    return new MigrationProgress(Ids.random(), 0, "", null, "", 0);
  }

  static MigrationProgress decode(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    return new MigrationProgress(
        in.text(), in.count(), in.text(), in.optionalText(), in.text(), in.count());
  }

  byte[] encode() {
    return new Packer()
        .text(attempt)
        .count(seq)
        .text(mark)
        .text(commitment)
        .text(seeds)
        .count(drawnAt)
        .toBytes();
  }

  MigrationProgress at(long lastSeq, String lastMark) {
    return new MigrationProgress(attempt, lastSeq, lastMark, commitment, seeds, drawnAt);
  }

  /** A queue that was removed before its draw took its seed with it, so that one is not known. */
  MigrationProgress after(OldEvent.OfSale event, Map<String, String> seedsByCommitment) {
    if (event.seed() != null) {
      return new MigrationProgress(attempt, seq, mark, commitment, seeds, event.at());
    }
    String next = event.rules() == null ? commitment : event.rules().commitment();
    return next == null || next.equals(commitment)
        ? new MigrationProgress(attempt, seq, mark, next, seeds, drawnAt)
        : new MigrationProgress(
            attempt, seq, mark, next, seeds + seedsByCommitment.getOrDefault(next, NEVER_DRAWN), 0);
  }

  int draw() {
    return seeds.length() / SEED_LENGTH;
  }

  /** The place that a buyer gets who joins now, with the event {@code joinSeq}. */
  StoredPlace placeOfJoin(String buyer, long joinSeq) {
    if (drawnAt > 0) {
      return placeAfterDraw(joinSeq);
    }
    String seed = new Draws(seeds, 0).latestSeed();
    return placeByLot(seed == null ? 0 : Lots.of(seed, buyer, 1));
  }

  /** A record's order is its lot in hex, or after the draw "z" and the seq of its joining. */
  StoredPlace placeOfOrder(String order) {
    return order.startsWith("z")
        ? placeAfterDraw(Long.parseLong(order.substring(1), 16))
        : placeByLot(Long.parseLong(order, 16));
  }

  private StoredPlace placeByLot(long lot) {
    return new StoredPlace(0, 2 * draw() - 1, lot);
  }

  private StoredPlace placeAfterDraw(long joinSeq) {
    return new StoredPlace(0, 2 * draw(), joinSeq);
  }

  @Override
  public String toString() {
    return "At event " + seq; // The latest seed may be a secret.
  }
}
