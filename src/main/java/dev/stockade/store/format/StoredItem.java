package dev.stockade.store.format;

import dev.stockade.inventory.Counts;
import org.jspecify.annotations.Nullable;

/**
 * An item's counts, as lua/lib/stock.lua has them.
 *
 * @param wanted its units in waiting purchases' first choices
 * @param waiters how many purchases wait with it in any cart
 * @param paused whether it, or an item that it uses, is
 */
public record StoredItem(
    int position,
    Counts counts,
    long wanted,
    long waiters,
    @Nullable Long limitPerBuyer,
    boolean paused) {

  /** An item of which nothing is held, sold or wanted. */
  public static StoredItem untouched(Catalogue catalogue, Catalogue.Entry entry, long stock) {
    return new StoredItem(
        entry.position(),
        new Counts(stock, 0, 0),
        0,
        0,
        entry.limitPerBuyer(),
        catalogue.pausedFor(entry) != null);
  }

  public static StoredItem decode(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    return new StoredItem(
        (int) in.number(2),
        new Counts(in.count(), in.count(), in.count()),
        (long) in.real(),
        in.number(4),
        in.limit(),
        in.flag());
  }

  public Packer encode(Packer out) {
    out.number(2, position).count(counts.available()).count(counts.held()).count(counts.sold());
    return out.real((double) wanted).number(4, waiters).limit(limitPerBuyer).flag(paused);
  }
}
