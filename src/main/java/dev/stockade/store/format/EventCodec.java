package dev.stockade.store.format;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.ItemLimit;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.inventory.Status;
import dev.stockade.inventory.StockChange;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The feed's events, as lua/lib/format/sale-event.lua and purchase.lua write them. */
public final class EventCodec {
  private static final int SALE_CREATED = 1;
  private static final int SALE_CHANGED = 2;
  private static final int STOCK_CHANGED = 3;
  private static final int OF_PURCHASE = 4;
  private static final int QUEUE_DRAWN = 5;
  private static final String USES = "uses:";

  /**
   * What an event says that a purchase can be found by.
   *
   * @param creates whether it is the purchase's first event
   * @param pays whether it is the one in which the payment reference first appears
   * @param identities their hashes, one after the other
   */
  public record Mention(
      String id,
      boolean creates,
      boolean pays,
      @Nullable String buyer,
      @Nullable String reference,
      @Nullable String paymentReference,
      String identities) {}

  private EventCodec() {}

  /** The items of a sale-created event. */
  public static byte[] encodeItems(List<SaleDefinition.Item> items) {
    return new Packer()
        .list(
            items,
            (out, item) -> out.text(item.sku()).count(item.stock()).limit(item.limitPerBuyer()))
        .toBytes();
  }

  /** That event's fields for what they use. */
  public static String encodeUses(List<SaleDefinition.Item> items) {
    NamedFields fields = new NamedFields();
    items.forEach(item -> fields.cart(USES + item.sku(), item.uses()));
    return fields.encoded();
  }

  /** The items of a sale-changed event. */
  public static byte[] encodeLimits(List<ItemLimit> items) {
    return new Packer()
        .list(items, (out, item) -> out.text(item.sku()).limit(item.limitPerBuyer()))
        .toBytes();
  }

  public static Event decode(String sale, long seq, byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    int type = (int) in.number(1);
    return switch (type) {
      case SALE_CREATED -> saleCreated(seq, in);
      case SALE_CHANGED -> saleChanged(seq, in);
      case STOCK_CHANGED -> stockChanged(seq, in);
      case OF_PURCHASE -> ofPurchase(sale, seq, in);
      case QUEUE_DRAWN ->
          new Event.QueueDrawn(seq, in.time(), requireNonNull(in.fields().get("seed")));
      default ->
          throw new IllegalStateException(
              "Event " + seq + " of " + sale + " has the unknown type " + type);
    };
  }

  /** A third of the work of {@link #decode}. Null for an event that concerns no purchase. */
  public static @Nullable Mention mention(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    if (in.number(1) != OF_PURCHASE) {
      return null;
    }
    Status previous = PurchaseCodec.status(in);
    boolean refunds = in.skipTexts(1).optionalText() != null;
    String id = in.skip(1).text(PurchaseCodec.ID_LENGTH);
    Status status = PurchaseCodec.status(in);
    String buyer = in.skip(PurchaseCodec.TIMES_LENGTH).optionalText();
    String reference = in.optionalText();
    String payment = in.optionalText();
    boolean pays = status == Status.CONFIRMED && !refunds && payment != null;
    String identities = in.skipTexts(3).fields().getOrDefault("identities", "");
    return new Mention(id, previous == null, pays, buyer, reference, payment, identities);
  }

  private static Event saleCreated(long seq, Unpacker in) {
    Instant at = in.time();
    Rules rules = RulesCodec.fixedPart(in);
    List<SaleDefinition.Item> items =
        in.list(() -> new SaleDefinition.Item(in.text(), in.count(), in.limit()));
    Map<String, String> fields = in.fields();
    return new Event.SaleCreated(
        seq,
        at,
        RulesCodec.withFields(rules, fields),
        items.stream()
            .map(
                item ->
                    new SaleDefinition.Item(
                        item.sku(), item.stock(), item.limitPerBuyer(), uses(item.sku(), fields)))
            .toList(),
        fields.get("actor"));
  }

  private static Event saleChanged(long seq, Unpacker in) {
    Instant at = in.time();
    Rules rules = RulesCodec.fixedPart(in);
    List<ItemLimit> items = in.list(() -> new ItemLimit(in.text(), in.limit()));
    Map<String, String> fields = in.fields();
    return new Event.SaleChanged(
        seq, at, RulesCodec.withFields(rules, fields), items, fields.get("actor"));
  }

  private static Event stockChanged(long seq, Unpacker in) {
    Instant at = in.time();
    String reason = in.optionalText();
    List<StockChange> items =
        in.list(
            () ->
                new StockChange(
                    in.text(), (long) in.real(), in.flag(), in.limit(), Cart.EMPTY, false));
    Map<String, String> fields = in.fields();
    return new Event.StockChanged(
        seq,
        at,
        items.stream()
            .map(
                item ->
                    new StockChange(
                        item.sku(),
                        item.delta(),
                        item.create(),
                        item.limitPerBuyer(),
                        uses(item.sku(), fields),
                        false))
            .toList(),
        reason,
        fields.get("actor"));
  }

  private static Cart uses(String sku, Map<String, String> fields) {
    return CartCodec.decode(fields.get(USES + sku));
  }

  private static Event ofPurchase(String sale, long seq, Unpacker in) {
    Status previous = PurchaseCodec.status(in);
    String reason = in.optionalText();
    Cart refunded = CartCodec.decode(in.text());
    boolean restock = in.flag();
    PurchaseCodec.State state = PurchaseCodec.state(sale, in.text(PurchaseCodec.ID_LENGTH), in);
    Map<String, String> fields = state.fields();
    Event.Refund refund = refunded.isEmpty() ? null : new Event.Refund(refunded, restock);
    Event.PreviousCart previousCart =
        fields.containsKey("previousCart")
            ? new Event.PreviousCart(
                CartCodec.decode(fields.get("previousCart")),
                CartCodec.decode(fields.get("previousUsed")))
            : null;
    Event.Kind kind =
        refund != null
            ? Event.Kind.PURCHASE_REFUNDED
            : previousCart != null
                ? Event.Kind.PURCHASE_CHANGED
                : kindOfMove(previous, state.purchase().status());
    return new Event.OfPurchase(
        seq,
        kind,
        state.purchase(),
        previous,
        CartCodec.decode(fields.get("used")),
        refund,
        previousCart,
        reason,
        fields.get("actor"),
        fields.containsKey("turn"),
        fields.containsKey("presale"));
  }

  // Format 1 stores no kind, only the two statuses. This is the one place that reads them so.
  private static Event.Kind kindOfMove(@Nullable Status from, Status to) {
    return switch (to) {
      case WAITING -> Event.Kind.PURCHASE_WAITING;
      case HELD -> from == to ? Event.Kind.PURCHASE_EXTENDED : Event.Kind.PURCHASE_HELD;
      case CONFIRMED ->
          from == to ? Event.Kind.PURCHASE_PAYMENT_RECORDED : Event.Kind.PURCHASE_CONFIRMED;
      case CANCELLED -> Event.Kind.PURCHASE_CANCELLED;
      case EXPIRED -> Event.Kind.PURCHASE_EXPIRED;
      case REFUNDED -> Event.Kind.PURCHASE_REFUNDED;
    };
  }
}
