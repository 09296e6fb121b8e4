package dev.stockade.store;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.ItemLimit;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.inventory.Status;
import dev.stockade.inventory.StockChange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored format, version 1, as lua/lib/format.lua lays it out. */
final class Format {
  private static final int ID_LENGTH = 16;
  private static final int TOKEN_LENGTH = 22;
  private static final int COUNT_SIZE = 6;
  // A stored status is its place in this list, from 1.
  private static final List<Status> STATUSES =
      List.of(Status.HELD, Status.CONFIRMED, Status.CANCELLED, Status.EXPIRED, Status.REFUNDED);

  /** An item and its place in the sale's order. */
  record PlacedItem(Sale.Item item, int position) {}

  private Format() {}

  static int encode(Status status) {
    return STATUSES.indexOf(status) + 1;
  }

  static String encode(Cart cart) {
    StringBuilder text = new StringBuilder();
    for (Cart.Line line : cart.lines()) {
      text.append(line.sku()).append('\t').append(line.quantity()).append('\n');
    }
    return text.toString();
  }

  static byte[] encode(Rules rules) {
    return new Packer()
        .number(1, rules.paused() ? 1 : 0)
        .real(
            rules.opensAt() == null
                ? Double.NEGATIVE_INFINITY
                : (double) rules.opensAt().toEpochMilli())
        .real(
            rules.closesAt() == null
                ? Double.POSITIVE_INFINITY
                : (double) rules.closesAt().toEpochMilli())
        .limit(rules.limitPerBuyer())
        .number(4, rules.holdSeconds())
        .number(4, rules.maxHoldSeconds())
        .toBytes();
  }

  static byte[] encode(SaleDefinition.Item item, int position) {
    return new Packer()
        .number(COUNT_SIZE, item.stock())
        .number(COUNT_SIZE, 0)
        .number(COUNT_SIZE, 0)
        .limit(item.limitPerBuyer())
        .number(2, position)
        .toBytes();
  }

  /** The end of a sale-created event. */
  static byte[] encodeItems(List<SaleDefinition.Item> items) {
    return new Packer()
        .list(
            items,
            (out, item) ->
                out.text(item.sku()).number(COUNT_SIZE, item.stock()).limit(item.limitPerBuyer()))
        .toBytes();
  }

  /** The end of a sale-changed event. */
  static byte[] encodeLimits(List<ItemLimit> items) {
    return new Packer()
        .list(items, (out, item) -> out.text(item.sku()).limit(item.limitPerBuyer()))
        .toBytes();
  }

  static Rules rules(Unpacker in) {
    return new Rules(
        in.flag(), bound(in.real()), bound(in.real()), in.limit(), in.number(4), in.number(4));
  }

  static PlacedItem item(String sku, byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    Counts counts = new Counts(in.number(COUNT_SIZE), in.number(COUNT_SIZE), in.number(COUNT_SIZE));
    return new PlacedItem(new Sale.Item(sku, counts, in.limit()), (int) in.number(2));
  }

  /** A purchase's record, with what remained when it was made. */
  static Receipt receipt(String sale, String id, byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    String token = in.text(TOKEN_LENGTH);
    List<Long> remaining = counts(in, (int) in.number(2));
    return new Receipt(purchase(sale, id, in), token, remaining);
  }

  static List<Long> remaining(byte[] bytes) {
    return counts(new Unpacker(bytes), bytes.length);
  }

  static Event event(String sale, long seq, byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    int type = (int) in.number(1);
    return switch (type) {
      case 1 ->
          new Event.SaleCreated(
              seq,
              in.time(),
              rules(in),
              in.list(() -> new SaleDefinition.Item(in.text(), in.number(COUNT_SIZE), in.limit())));
      case 2 ->
          new Event.SaleChanged(
              seq, in.time(), rules(in), in.list(() -> new ItemLimit(in.text(), in.limit())));
      case 3 -> stockChanged(seq, in);
      case 4 -> purchaseChanged(sale, seq, in);
      default ->
          throw new IllegalStateException(
              "Event " + seq + " of " + sale + " has the unknown type " + type);
    };
  }

  private static Event stockChanged(long seq, Unpacker in) {
    Instant at = in.time();
    String reason = in.optionalText();
    List<StockChange> items =
        in.list(() -> new StockChange(in.text(), (long) in.real(), in.flag(), in.limit()));
    return new Event.StockChanged(seq, at, items, reason);
  }

  private static Event purchaseChanged(String sale, long seq, Unpacker in) {
    int previous = (int) in.number(1);
    String reason = in.optionalText();
    Cart refunded = cart(in.text());
    boolean restock = in.flag();
    return new Event.PurchaseChanged(
        seq,
        purchase(sale, in.text(ID_LENGTH), in),
        previous == 0 ? null : STATUSES.get(previous - 1),
        reason,
        refunded.lines().isEmpty() ? null : new Event.Refund(refunded, restock));
  }

  private static Purchase purchase(String sale, String id, Unpacker in) {
    Status status = STATUSES.get((int) in.number(1) - 1);
    Instant createdAt = in.time();
    Instant updatedAt = in.time();
    Instant expiresAt = in.optionalTime();
    Instant confirmedAt = in.optionalTime();
    return new Purchase(
        id,
        sale,
        status,
        in.optionalText(),
        in.optionalText(),
        in.optionalText(),
        cart(in.text()),
        cart(in.text()),
        cart(in.text()),
        createdAt,
        updatedAt,
        expiresAt,
        confirmedAt);
  }

  private static Cart cart(String text) {
    if (text.isEmpty()) {
      return Cart.EMPTY;
    }
    List<Cart.Line> lines = new ArrayList<>(1);
    for (int start = 0; start < text.length(); ) {
      int tab = text.indexOf('\t', start);
      int end = text.indexOf('\n', tab);
      lines.add(new Cart.Line(text.substring(start, tab), Long.parseLong(text, tab + 1, end, 10)));
      start = end + 1;
    }
    return new Cart(lines);
  }

  private static List<Long> counts(Unpacker in, int byteLength) {
    Long[] counts = new Long[byteLength / COUNT_SIZE];
    Arrays.setAll(counts, i -> in.number(COUNT_SIZE));
    return Arrays.asList(counts);
  }

  private static @Nullable Instant bound(double millis) {
    return Double.isInfinite(millis) ? null : Instant.ofEpochMilli((long) millis);
  }
}
