package dev.stockade.store;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Sale;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Draws;
import dev.stockade.store.format.RulesCodec;
import dev.stockade.store.format.StoredCounts;
import dev.stockade.store.format.StoredItem;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A sale as lua/lib/snapshot.lua describes it.
 *
 * @param setup its catalogue is empty unless the reader asked for one
 * @param sharesCapacity see {@link Catalogue#sharesCapacity}
 * @param items those that the reader asked for
 */
public record Snapshot(
    Setup setup,
    Instant now,
    long seq,
    int itemCount,
    boolean sharesCapacity,
    StoredCounts counts,
    Counts totals,
    List<StoredItem> items) {

  private static final StoredItem VANISHED = new StoredItem(0, Counts.ZERO, 0, 0, null, false);

  /** The catalogue that the reader has, which Redis sends again only if it has changed. */
  public static String versionOf(@Nullable Setup known) {
    return known == null ? "" : known.catalogueVersion();
  }

  public static Snapshot read(String sale, Response reply, @Nullable Setup known) {
    Iterator<Response> fields = reply.get(3).iterator();
    String catalogueVersion = fields.next().toString();
    Catalogue catalogue =
        known != null && catalogueVersion.equals(known.catalogueVersion())
            ? known.catalogue()
            : Catalogue.decode(reply.get(5).toBytes());
    Setup setup =
        new Setup(
            sale,
            fields.next().toString(),
            Refusals.time(fields.next()),
            RulesCodec.decode(
                fields.next().toBytes(), optional(fields.next()), optional(fields.next())),
            fields.next().toString(),
            catalogueVersion,
            catalogue);
    boolean sharesCapacity = optional(fields.next()) != null;
    return new Snapshot(
        setup,
        Refusals.time(reply.get(1)),
        fields.next().toLong(),
        reply.get(4).toInteger(),
        sharesCapacity,
        StoredCounts.decode(fields.next().toBytes()),
        new Counts(fields.next().toLong(), fields.next().toLong(), fields.next().toLong()),
        reply.get(6).stream().map(item -> StoredItem.decode(item.toBytes())).toList());
  }

  /** The sale with all its items, which this snapshot must have. */
  public Sale whole() {
    return whole(itemsOf(setup.catalogue().entries()));
  }

  /** The sale with all its items, where the caller knows them. */
  public Sale whole(List<Sale.Item> all) {
    return sale(all, all.stream().noneMatch(Sale.Item::isStillToBeHad));
  }

  public Sale sale(List<Sale.Item> shown, boolean soldOut) {
    Instant drawnAt = counts.drawnAt();
    Sale.Draw draw =
        drawnAt == null || !setup.rules().hasQueue()
            ? null
            : new Sale.Draw(drawnAt, requireNonNull(setup.draws(0).latestSeed()));
    return new Sale(
        setup.sale(),
        setup.createdAt(),
        now,
        seq,
        setup.rules(),
        itemCount,
        totals,
        shown,
        counts.figures(),
        soldOut,
        draw);
  }

  /** Some items. This snapshot must have them, and those that they use. */
  public List<Sale.Item> itemsOf(List<Catalogue.Entry> entries) {
    Map<String, StoredItem> bySku = new HashMap<>();
    items.forEach(item -> bySku.put(setup.catalogue().at(item.position()).sku(), item));
    // One that has vanished from Redis shows as empty, so that the audit can name it.
    Function<String, StoredItem> stored = sku -> bySku.getOrDefault(sku, VANISHED);
    return entries.stream()
        .map(
            entry ->
                Sale.Item.of(
                    entry.sku(),
                    entry.limitPerBuyer(),
                    entry.uses(),
                    entry.traits(),
                    stored.apply(entry.sku()).wanted(),
                    stored.andThen(StoredItem::counts)))
        .toList();
  }

  public Draws draws() {
    return setup.draws(counts.draw() - (counts.drawnAt() == null ? 1 : 0));
  }

  private static @Nullable String optional(Response text) {
    return text.toString().isEmpty() ? null : text.toString();
  }
}
