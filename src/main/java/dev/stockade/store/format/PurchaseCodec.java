package dev.stockade.store.format;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Place;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Status;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A purchase's record, and the state that its events share, as lua/lib/format/purchase.lua has
 * them.
 */
public final class PurchaseCodec {
  /** Of a packed place. No list of counts has this length. */
  public static final int PLACE_LENGTH = 15;

  static final int ID_LENGTH = 16;
  static final int TIMES_LENGTH = 24;
  private static final int TOKEN_LENGTH = 22;
  private static final int COUNT_SIZE = 6;
  // A stored status is its place in this list, from 1.
  private static final List<Status> STATUSES =
      List.of(
          Status.HELD,
          Status.CONFIRMED,
          Status.CANCELLED,
          Status.EXPIRED,
          Status.REFUNDED,
          Status.WAITING);

  /**
   * A purchase with what only its record has.
   *
   * @param remaining per line, what was available just after it was made
   * @param firstCart the cart that it was made with
   * @param lot null unless it joined a queue before the draw; a secret until then
   */
  public record Stored(
      Purchase purchase,
      String token,
      List<Long> remaining,
      Cart firstCart,
      boolean hasWaited,
      @Nullable String lot) {
    @Override
    public String toString() {
      return purchase.toString();
    }
  }

  /** A purchase, and the fields that follow it. */
  record State(Purchase purchase, Map<String, String> fields) {}

  private PurchaseCodec() {}

  public static int encode(Status status) {
    return STATUSES.indexOf(status) + 1;
  }

  public static Stored decode(String sale, String id, byte[] record) {
    Unpacker in = new Unpacker(record);
    String token = in.text(TOKEN_LENGTH);
    List<Long> remaining = counts(in, (int) in.number(2));
    State state = state(sale, id, in);
    String firstCart = state.fields().get("firstCart");
    String order = state.fields().get("order");
    return new Stored(
        state.purchase(),
        token,
        remaining,
        firstCart == null ? state.purchase().cart() : CartCodec.decode(firstCart),
        state.fields().containsKey("heldAt"),
        // See nextOrder in lua/lib/queue/draw.lua.
        order == null || order.startsWith("z") ? null : order);
  }

  public static List<Long> remaining(byte[] bytes) {
    return counts(new Unpacker(bytes), bytes.length);
  }

  /** As lua/lib/queue/outlook.lua packs it. */
  public static Place place(byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    long aheadPlusOne = in.count();
    return new Place(
        aheadPlusOne == 0 ? null : aheadPlusOne - 1, in.count(), in.flag(), in.number(2));
  }

  /** Null for the status that a purchase has before it is made. */
  static @Nullable Status status(Unpacker in) {
    int stored = (int) in.number(1);
    return stored == 0 ? null : STATUSES.get(stored - 1);
  }

  static State state(String sale, String id, Unpacker in) {
    Status status = requireNonNull(status(in));
    Instant createdAt = in.time();
    Instant updatedAt = in.time();
    Instant expiresAt = in.optionalTime();
    Instant confirmedAt = in.optionalTime();
    String buyer = in.optionalText();
    String reference = in.optionalText();
    String paymentReference = in.optionalText();
    Cart cart = CartCodec.decode(in.text());
    Cart refunded = CartCodec.decode(in.text());
    Cart restocked = CartCodec.decode(in.text());
    Map<String, String> fields = in.fields();
    return new State(
        new Purchase(
            id,
            sale,
            status,
            buyer,
            reference,
            paymentReference,
            cart,
            refunded,
            restocked,
            createdAt,
            updatedAt,
            expiresAt,
            confirmedAt,
            heldAt(fields.get("heldAt"), createdAt)),
        fields);
  }

  /** Only a purchase that has waited has the field, and it is 0 until its turn. */
  private static @Nullable Instant heldAt(@Nullable String field, Instant createdAt) {
    if (field == null) {
      return createdAt;
    }
    return field.equals("0") ? null : Instant.ofEpochMilli(Long.parseLong(field));
  }

  private static List<Long> counts(Unpacker in, int byteLength) {
    Long[] counts = new Long[byteLength / COUNT_SIZE];
    Arrays.setAll(counts, i -> in.count());
    return Arrays.asList(counts);
  }
}
