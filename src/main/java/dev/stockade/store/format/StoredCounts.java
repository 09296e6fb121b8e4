package dev.stockade.store.format;

import dev.stockade.inventory.Sale;
import dev.stockade.inventory.Status;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sale's own counters, which lua/lib/format/counts.lua explains.
 *
 * @param drawnAt null while the latest draw's seed is secret
 */
public record StoredCounts(
    Sale.Figures figures,
    long gains,
    int draw,
    @Nullable Instant drawnAt,
    long generation,
    long ended) {

  public static StoredCounts decode(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    Map<Status, Long> purchases = new EnumMap<>(Status.class);
    StoredRecord.STATUSES.forEach(status -> purchases.put(status, in.count()));
    return new StoredCounts(
        new Sale.Figures((long) in.real(), (long) in.real(), purchases, in.count(), in.count()),
        in.count(),
        (int) in.number(2),
        in.optionalTime(),
        in.number(3),
        in.count());
  }
}
