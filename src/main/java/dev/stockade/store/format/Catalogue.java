package dev.stockade.store.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.NearMatches;
import dev.stockade.inventory.SaleDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sale's items, apart from their counts. Redis knows an item only by its position in this list,
 * from 1. It is stored as a log of entries, of which the last for each position counts.
 */
public final class Catalogue {
  public static final Catalogue EMPTY = new Catalogue(List.of());

  /** An item. Its position, SKU and {@code uses} never change. */
  public record Entry(
      int position, String sku, @Nullable Long limitPerBuyer, Cart uses, ItemTraits traits) {}

  /** An entry as it is stored, before the positions of the items that it uses can be looked up. */
  private record Stored(
      int position, String sku, @Nullable Long limit, ItemTraits traits, List<Use> uses) {}

  private record Use(int position, long quantity) {}

  private final List<Entry> entries;
  private final Map<String, Entry> bySku = new HashMap<>();
  private final long footprint;
  private volatile @Nullable NearMatches nearMatches;

  private Catalogue(List<Entry> entries) {
    this.entries = entries;
    footprint = entries.stream().mapToLong(Catalogue::footprintOf).sum();
    entries.forEach(entry -> bySku.put(entry.sku(), entry));
  }

  public static Catalogue of(List<SaleDefinition.Item> items) {
    List<Entry> entries = new ArrayList<>();
    for (SaleDefinition.Item item : items) {
      entries.add(
          new Entry(
              entries.size() + 1, item.sku(), item.limitPerBuyer(), item.uses(), item.traits()));
    }
    return EMPTY.with(entries);
  }

  public static Catalogue decode(byte[] log) {
    List<Stored> stored = new ArrayList<>();
    for (Unpacker in = new Unpacker(log); in.hasMore(); ) {
      Stored entry =
          new Stored(
              (int) in.number(2),
              in.text(),
              in.limit(),
              traits(in),
              in.list(() -> new Use((int) in.number(2), in.number(3))));
      put(stored, entry.position(), entry);
    }
    List<Entry> entries = new ArrayList<>(stored.size());
    for (Stored entry : stored) {
      List<Cart.Line> uses =
          entry.uses().stream()
              .map(use -> new Cart.Line(stored.get(use.position() - 1).sku(), use.quantity()))
              .toList();
      entries.add(
          new Entry(
              entry.position(),
              entry.sku(),
              entry.limit(),
              uses.isEmpty() ? Cart.EMPTY : new Cart(uses),
              entry.traits()));
    }
    return new Catalogue(entries);
  }

  /** Some of its entries, as they are added to the log. */
  public byte[] encode(List<Entry> some) {
    Packer out = new Packer();
    for (Entry entry : some) {
      pack(
              out.number(2, entry.position()).text(entry.sku()).limit(entry.limitPerBuyer()),
              entry.traits())
          .list(
              entry.uses().lines(),
              (same, use) -> out.number(2, get(use.sku()).position()).number(3, use.quantity()));
    }
    return out.toBytes();
  }

  /** This catalogue with some entries replaced or added. */
  public Catalogue with(List<Entry> changed) {
    List<Entry> all = new ArrayList<>(entries);
    changed.forEach(entry -> put(all, entry.position(), entry));
    return new Catalogue(all);
  }

  public List<Entry> entries() {
    return entries;
  }

  public Entry at(long position) {
    return entries.get((int) position - 1);
  }

  public @Nullable Entry find(String sku) {
    return bySku.get(sku);
  }

  /** For a SKU that is known to be there. */
  public Entry get(String sku) {
    return requireNonNull(bySku.get(sku));
  }

  /** The item itself if it is paused, or else the first paused item that it uses, or else null. */
  public @Nullable Entry pausedFor(Entry entry) {
    return Stream.concat(Stream.of(entry), entry.uses().lines().stream().map(use -> get(use.sku())))
        .filter(each -> each.traits().paused())
        .findFirst()
        .orElse(null);
  }

  /** Whether the sale can be sold out while units are left, because items depend on others. */
  public boolean sharesCapacity() {
    return entries.stream()
        .anyMatch(entry -> !entry.uses().isEmpty() || entry.traits().capacityOnly());
  }

  /** A SKU that differs from this one only in case, white space or Unicode form. */
  public @Nullable String nearMatch(String sku) {
    NearMatches matches = nearMatches;
    if (matches == null) {
      matches = new NearMatches(entries.stream().map(Entry::sku).toList());
      nearMatches = matches;
    }
    return matches.of(sku);
  }

  /** About how many bytes of the heap it takes. */
  public long footprint() {
    return footprint;
  }

  /** A character may take two bytes, and the near matches hold each SKU again. */
  private static long footprintOf(Entry entry) {
    long bytes = 400 + 4L * entry.sku().length();
    bytes += 2L * requireNonNullElse(entry.traits().name(), "").length();
    for (Cart.Line use : entry.uses().lines()) {
      bytes += 72 + 2L * use.sku().length();
    }
    return bytes;
  }

  static Packer pack(Packer out, ItemTraits traits) {
    return out.text(traits.name()).flag(traits.paused()).flag(traits.capacityOnly());
  }

  static ItemTraits traits(Unpacker in) {
    ItemTraits traits = new ItemTraits(in.optionalText(), in.flag(), in.flag());
    return traits.equals(ItemTraits.NONE) ? ItemTraits.NONE : traits;
  }

  private static <T> void put(List<T> list, int position, T entry) {
    if (position > list.size()) {
      list.add(entry);
    } else {
      list.set(position - 1, entry);
    }
  }
}
