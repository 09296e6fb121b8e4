package dev.stockade.store.format;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.ItemChange;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.inventory.StockChange;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Packs the fields of a sale's own events, and makes events of a {@link Block}'s entries. */
public final class EventCodec {
  private EventCodec() {}

  /** Lua adds the rules to this, and to {@link #saleChanged}. */
  public static byte[] saleCreated(List<SaleDefinition.Item> items, @Nullable String actor) {
    Packer list =
        new Packer()
            .list(
                items,
                (out, item) ->
                    Catalogue.pack(
                        out.count(item.stock()).limit(item.limitPerBuyer()), item.traits()));
    return new Packer().field("items", list.toBytes()).field("actor", actor).toBytes();
  }

  public static byte[] saleChanged(
      List<ItemChange> items, @Nullable String actor, Catalogue catalogue) {
    Packer list =
        new Packer()
            .list(
                items,
                (out, item) -> {
                  out.number(2, catalogue.get(item.sku()).position());
                  out.number(1, item.named().stream().mapToInt(field -> 1 << bitOf(field)).sum());
                  Catalogue.pack(out.limit(item.limitPerBuyer()), item.traits());
                });
    return new Packer().field("items", list.toBytes()).field("actor", actor).toBytes();
  }

  /** Here {@code create} says of each item whether the change did create it. */
  public static byte[] stockChanged(
      List<StockChange> items,
      @Nullable String reason,
      @Nullable String actor,
      Catalogue catalogue) {
    Packer list =
        new Packer()
            .list(
                items,
                (out, item) -> {
                  out.number(2, catalogue.get(item.sku()).position())
                      .real((double) item.delta())
                      .flag(item.create());
                  if (item.create()) {
                    Catalogue.pack(out.limit(item.limitPerBuyer()), item.traits());
                  }
                });
    return new Packer()
        .field("items", list.toBytes())
        .field("reason", reason)
        .field("actor", actor)
        .toBytes();
  }

  public static Event decode(long seq, Block.OfSale entry, Catalogue catalogue) {
    NamedFields fields = entry.fields();
    Unpacker in = new Unpacker(fields.bytes("items"));
    String actor = fields.text("actor");
    return switch (entry.kind()) {
      case SALE_CREATED -> {
        Iterator<Catalogue.Entry> items = catalogue.entries().iterator();
        yield new Event.SaleCreated(
            seq, entry.at(), rules(fields), in.list(() -> definedItem(items.next(), in)), actor);
      }
      case SALE_CHANGED ->
          new Event.SaleChanged(
              seq,
              entry.at(),
              rules(fields),
              in.hasMore() ? in.list(() -> itemChange(in, catalogue)) : List.of(),
              actor);
      case STOCK_CHANGED ->
          new Event.StockChanged(
              seq,
              entry.at(),
              in.list(() -> stockChange(in, catalogue)),
              fields.text("reason"),
              actor);
      default -> new Event.QueueDrawn(seq, entry.at(), requireNonNull(fields.text("seed")));
    };
  }

  /** Joins an entry with its purchase's record and its reason, as they are now. */
  public static Event.OfPurchase decode(
      String sale,
      long seq,
      Block.OfPurchase entry,
      StoredRecord record,
      @Nullable String reason,
      Catalogue catalogue,
      Draws draws) {
    Block.Stamp stamp = entry.stamp();
    NamedFields notes = stamp.notes();
    CartCodec.Expanded moved =
        notes.has("refund") ? first(notes, "refund", catalogue) : stamp.state().carts().get(0);
    CartCodec.Expanded previous =
        notes.has("previous") ? first(notes, "previous", catalogue) : null;
    StoredPlace place = record.isErased() ? placeAt(stamp, record) : null;
    return new Event.OfPurchase(
        seq,
        stamp.kind(),
        record.purchase(sale, catalogue, stamp.state(), entry.at(), stamp.isPaid()),
        stamp.previousStatus(),
        moved.used(),
        notes.has("refund") ? new Event.Refund(moved.cart(), notes.has("restock")) : null,
        previous == null ? null : new Event.PreviousCart(previous.cart(), previous.used()),
        reason,
        notes.text("actor"),
        notes.has("turn"),
        notes.has("presale"),
        place == null ? null : place.lot(draws));
  }

  private static @Nullable StoredPlace placeAt(Block.Stamp stamp, StoredRecord record) {
    if (stamp.notes().has("place")) {
      return StoredPlace.decode(stamp.notes().bytes("place"));
    }
    return stamp.previousStatus() == null ? record.firstPlace() : record.place();
  }

  private static CartCodec.Expanded first(NamedFields notes, String name, Catalogue catalogue) {
    return CartCodec.decode(notes.bytes(name), catalogue).get(0);
  }

  private static Rules rules(NamedFields fields) {
    return RulesCodec.decode(
        fields.bytes("rules"), fields.text("commitment"), fields.text("pausedBy"));
  }

  private static SaleDefinition.Item definedItem(Catalogue.Entry item, Unpacker in) {
    return new SaleDefinition.Item(
        item.sku(), in.count(), in.limit(), item.uses(), Catalogue.traits(in));
  }

  private static ItemChange itemChange(Unpacker in, Catalogue catalogue) {
    String sku = catalogue.at(in.number(2)).sku();
    long bits = in.number(1);
    Set<ItemChange.Field> named = EnumSet.allOf(ItemChange.Field.class);
    named.removeIf(field -> (bits >> bitOf(field) & 1) == 0);
    return new ItemChange(sku, named, in.limit(), Catalogue.traits(in));
  }

  private static int bitOf(ItemChange.Field field) {
    return switch (field) {
      case LIMIT_PER_BUYER -> 0;
      case NAME -> 1;
      case PAUSED -> 2;
      case CAPACITY_ONLY -> 3;
    };
  }

  private static StockChange stockChange(Unpacker in, Catalogue catalogue) {
    Catalogue.Entry item = catalogue.at(in.number(2));
    long delta = (long) in.real();
    return in.flag()
        ? new StockChange(
            item.sku(), delta, true, in.limit(), item.uses(), Catalogue.traits(in), false)
        : new StockChange(item.sku(), delta, false, null, Cart.EMPTY, ItemTraits.NONE, false);
  }
}
