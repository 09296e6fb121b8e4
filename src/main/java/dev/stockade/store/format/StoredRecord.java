package dev.stockade.store.format;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Cause;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Odds;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A purchase's record, as lua/lib/format/record.lua has it.
 *
 * @param place null unless it has waited
 * @param owners the hashes of its buyer and identities, as {@link Ids} makes them
 */
public record StoredRecord(
    String id,
    State state,
    Instant updatedAt,
    @Nullable Instant heldAt,
    @Nullable StoredPlace place,
    @Nullable String paymentReference,
    Instant createdAt,
    String token,
    int weight,
    Owners owners,
    @Nullable String buyer,
    @Nullable String reference) {

  // A stored status is its place in this list, from 1.
  static final List<Status> STATUSES =
      List.of(
          Status.HELD,
          Status.CONFIRMED,
          Status.CANCELLED,
          Status.EXPIRED,
          Status.REFUNDED,
          Status.WAITING);

  private static final int TOKEN_LENGTH = 16;

  /**
   * What changes in a purchase's life. Each of its events has this as it was then.
   *
   * @param ends its deadline, or the time at which it was confirmed
   * @param carts its cart, and any alternatives
   */
  public record State(
      Status status, @Nullable Instant ends, List<CartCodec.Expanded> carts, NamedFields extra) {}

  /** The first {@code sentAtFirst} identities came with the purchase, and the others later. */
  public record Owners(@Nullable String buyer, List<String> identities, int sentAtFirst) {
    /** The length of a hash where it is stored: 12 bytes, for its 16 characters. */
    public static final int LENGTH = 12;

    public static byte[] packed(String hash) {
      return Base64.getUrlDecoder().decode(hash);
    }

    public static byte[] packed(List<String> hashes) {
      return packed(String.join("", hashes));
    }

    public static List<String> unpacked(byte[] bytes) {
      List<String> hashes = new ArrayList<>(bytes.length / LENGTH);
      for (Unpacker in = new Unpacker(bytes); in.hasMore(); ) {
        hashes.add(Base64.getUrlEncoder().encodeToString(in.bytes(LENGTH)));
      }
      return hashes;
    }
  }

  /** A token as records have it. Text that {@link Ids#token} cannot have made equals no token. */
  public static byte[] packedToken(String token) {
    return Ids.isToken(token) ? Base64.getUrlDecoder().decode(token) : new byte[1];
  }

  /** The part of a new record that Lua takes as it is. The owners are packed, and may be empty. */
  public static byte[] encodeBody(
      String token,
      int weight,
      byte[] buyerHash,
      byte[] identities,
      @Nullable String buyer,
      @Nullable String reference) {
    return new Packer()
        .bytes(packedToken(token))
        .number(1, weight)
        .counted(1, buyerHash)
        .counted(1, identities)
        .number(1, identities.length / Owners.LENGTH)
        .text(buyer)
        .text(reference)
        .toBytes();
  }

  public static StoredRecord decode(String id, byte[] bytes, Catalogue catalogue) {
    Unpacker in = new Unpacker(bytes);
    Status status = requireNonNull(status(in));
    Instant updatedAt = in.time();
    Instant heldAt = in.optionalTime();
    Instant ends = in.optionalTime();
    List<CartCodec.Expanded> carts = CartCodec.decode(in.counted(2), catalogue);
    StoredPlace place = StoredPlace.decode(in.counted(1));
    State state = new State(status, ends, carts, NamedFields.decode(in.counted(2)));
    String payment = in.text((int) in.number(2));
    Instant createdAt = in.time();
    String token = Base64.getUrlEncoder().withoutPadding().encodeToString(in.bytes(TOKEN_LENGTH));
    int weight = (int) in.number(1);
    List<String> buyerHash = Owners.unpacked(in.counted(1));
    List<String> identities = Owners.unpacked(in.counted(1));
    // An erased record ends here.
    boolean hasText = in.hasMore();
    return new StoredRecord(
        id,
        state,
        updatedAt,
        heldAt,
        place,
        payment.isEmpty() ? null : payment,
        createdAt,
        token,
        weight,
        new Owners(
            buyerHash.isEmpty() ? null : buyerHash.get(0),
            identities,
            hasText ? (int) in.number(1) : 0),
        hasText ? in.optionalText() : null,
        hasText ? in.optionalText() : null);
  }

  public static int encode(Status status) {
    return STATUSES.indexOf(status) + 1;
  }

  /** Null for the status that a purchase has before it is made. */
  static @Nullable Status status(Unpacker in) {
    int stored = (int) in.number(1);
    return stored == 0 ? null : STATUSES.get(stored - 1);
  }

  public boolean isErased() {
    return state.extra().has("erased");
  }

  /** The carts that it was made with. */
  public List<Cart> firstCarts(Catalogue catalogue) {
    NamedFields extra = state.extra();
    return (extra.has("firstCarts")
            ? CartCodec.decode(extra.bytes("firstCarts"), catalogue)
            : state.carts())
        .stream().map(CartCodec.Expanded::cart).toList();
  }

  /** The place that it joined with, or null if it never waited. */
  public @Nullable StoredPlace firstPlace() {
    return state.extra().has("firstPlace")
        ? StoredPlace.decode(state.extra().bytes("firstPlace"))
        : place;
  }

  /** Whether it left the queue before its draw. */
  public boolean wasNeverDrawn() {
    return state.extra().has("undrawn");
  }

  /** One that never waited came after a draw too, unless a presale served it. */
  public boolean cameAfterDraw() {
    return place == null ? !state.extra().has("presale") : place.draw() == 0;
  }

  public Purchase purchase(String sale, Catalogue catalogue) {
    return purchase(sale, catalogue, state, updatedAt, true);
  }

  /** The purchase as it was at a time, in a state of then. */
  Purchase purchase(String sale, Catalogue catalogue, State then, Instant at, boolean wasPaid) {
    Status status = then.status();
    NamedFields extra = then.extra();
    List<CartCodec.Expanded> carts = then.carts();
    boolean isSold = status == Status.CONFIRMED || status == Status.REFUNDED;
    String cause = extra.text("cause");
    Odds odds =
        weight == 1 && carts.size() == 1 && !extra.has("choice")
            ? Odds.PLAIN
            : new Odds(
                weight,
                carts.stream().skip(1).map(CartCodec.Expanded::cart).toList(),
                extra.number("choice"));
    return new Purchase(
        id,
        sale,
        status,
        buyer,
        reference,
        wasPaid ? paymentReference : null,
        carts.get(0).cart(),
        extra.has("refunded")
            ? CartCodec.decodeOne(extra.bytes("refunded"), catalogue)
            : Cart.EMPTY,
        extra.has("restocked")
            ? CartCodec.decodeOne(extra.bytes("restocked"), catalogue)
            : Cart.EMPTY,
        createdAt,
        at,
        isSold ? null : then.ends(),
        isSold ? then.ends() : null,
        status == Status.WAITING ? null : heldAt,
        odds,
        cause == null ? null : Cause.valueOf(cause.toUpperCase(Locale.ROOT).replace('-', '_')),
        isErased());
  }

  @Override
  public String toString() {
    return "The record of " + id; // It has the token.
  }
}
