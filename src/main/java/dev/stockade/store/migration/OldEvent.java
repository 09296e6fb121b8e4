package dev.stockade.store.migration;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.ItemChange;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.inventory.StockChange;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.EventCodec;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.RulesCodec;
import dev.stockade.store.format.Unpacker;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An event in formats 1 and 2. Its first byte is its type. */
sealed interface OldEvent {
  int SALE_CREATED = 1;
  int SALE_CHANGED = 2;
  int STOCK_CHANGED = 3;
  int OF_PURCHASE = 4;
  int QUEUE_DRAWN = 5;

  /**
   * An event of the sale itself, with its fields already in format 3.
   *
   * @param rules if it sets them
   * @param seed if it reveals one
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record OfSale(
      Event.Kind kind, long at, byte[] fields, @Nullable Rules rules, @Nullable String seed)
      implements OldEvent {}

  /** {@code refund} is the cart that this event refunded, or empty. */
  record OfPurchase(
      int previousStatus,
      @Nullable String reason,
      String refund,
      boolean restock,
      String id,
      OldPurchase state)
      implements OldEvent {
    boolean creates() {
      return previousStatus == OldPurchase.NEW;
    }

    @Nullable String previousCart() {
      return state.fields().get("previousCart");
    }

    /** The old formats store no kind, only the two statuses. */
    Event.Kind kind() {
      if (!refund.isEmpty()) {
        return Event.Kind.PURCHASE_REFUNDED;
      }
      if (previousCart() != null) {
        return Event.Kind.PURCHASE_CHANGED;
      }
      boolean stays = previousStatus == state.status();
      return switch (state.status()) {
        case OldPurchase.WAITING -> Event.Kind.PURCHASE_WAITING;
        case OldPurchase.HELD -> stays ? Event.Kind.PURCHASE_EXTENDED : Event.Kind.PURCHASE_HELD;
        case OldPurchase.CONFIRMED ->
            stays ? Event.Kind.PURCHASE_PAYMENT_RECORDED : Event.Kind.PURCHASE_CONFIRMED;
        case OldPurchase.CANCELLED -> Event.Kind.PURCHASE_CANCELLED;
        case OldPurchase.EXPIRED -> Event.Kind.PURCHASE_EXPIRED;
        default ->
            throw new IllegalStateException(
                "An event of " + id + " has the status " + state.status());
      };
    }
  }

  static OldEvent read(byte[] bytes, Catalogue catalogue) {
    Unpacker in = new Unpacker(bytes);
    int type = (int) in.number(1);
    return switch (type) {
      case OF_PURCHASE ->
          new OfPurchase(
              (int) in.number(1),
              in.optionalText(),
              in.text(),
              in.flag(),
              in.text(OldPurchase.ID_LENGTH),
              OldPurchase.read(in));
      case SALE_CREATED -> saleCreated(in.count(), in);
      case SALE_CHANGED -> saleChanged(in.count(), in, catalogue);
      case STOCK_CHANGED -> stockChanged(in.count(), in, catalogue);
      case QUEUE_DRAWN -> queueDrawn(in.count(), in);
      default -> throw new IllegalStateException("An event has the unknown type " + type);
    };
  }

  // What an item uses is left out here and below, since format 3 has that in the catalogue.
  private static OfSale saleCreated(long at, Unpacker in) {
    byte[] fixedRules = in.bytes(OldSale.FIXED_RULES_LENGTH);
    List<SaleDefinition.Item> items =
        in.list(() -> new SaleDefinition.Item(in.text(), in.count(), in.limit()));
    byte[] fields = in.rest();
    return withRules(
        Event.Kind.SALE_CREATED,
        at,
        EventCodec.saleCreated(items, actor(fields)),
        OldSale.rules(fixedRules, fields));
  }

  private static OfSale saleChanged(long at, Unpacker in, Catalogue catalogue) {
    byte[] fixedRules = in.bytes(OldSale.FIXED_RULES_LENGTH);
    List<ItemChange> items =
        in.list(
            () ->
                new ItemChange(
                    in.text(),
                    Set.of(ItemChange.Field.LIMIT_PER_BUYER),
                    in.limit(),
                    ItemTraits.NONE));
    byte[] fields = in.rest();
    return withRules(
        Event.Kind.SALE_CHANGED,
        at,
        EventCodec.saleChanged(items, actor(fields), catalogue),
        OldSale.rules(fixedRules, fields));
  }

  private static OfSale stockChanged(long at, Unpacker in, Catalogue catalogue) {
    String reason = in.optionalText();
    List<StockChange> items =
        in.list(
            () ->
                new StockChange(
                    in.text(),
                    (long) in.real(),
                    in.flag(),
                    in.limit(),
                    Cart.EMPTY,
                    ItemTraits.NONE,
                    false));
    return new OfSale(
        Event.Kind.STOCK_CHANGED,
        at,
        EventCodec.stockChanged(items, reason, actor(in.rest()), catalogue),
        null,
        null);
  }

  private static OfSale queueDrawn(long at, Unpacker in) {
    String seed = requireNonNull(OldText.fields(in.rest()).get("seed"));
    return new OfSale(
        Event.Kind.QUEUE_DRAWN, at, new Packer().field("seed", seed).toBytes(), null, seed);
  }

  private static OfSale withRules(Event.Kind kind, long at, byte[] fields, Rules rules) {
    Packer all =
        new Packer()
            .bytes(fields)
            .field("rules", RulesCodec.encode(rules))
            .field("commitment", rules.commitment());
    return new OfSale(kind, at, all.toBytes(), rules, null);
  }

  private static @Nullable String actor(byte[] fields) {
    return OldText.fields(fields).get("actor");
  }
}
