package dev.stockade.inventory;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A well-formed command that the sale's state does not allow. It changed nothing.
 *
 * @param detail a sentence for the caller
 * @param facts what a program needs to react, where there is any
 */
public record Refusal(Code code, String detail, @Nullable Facts facts) {

  /** The contract's codes for refusals. */
  public enum Code {
    SALE_NOT_FOUND,
    SALE_EXISTS,
    SALE_IN_USE,
    SALE_REPLACED,
    SALE_CLOSED,
    SALE_PAUSED,
    SALE_NOT_OPEN,
    UNKNOWN_SKU,
    BUYER_REQUIRED,
    LIMIT_EXCEEDED,
    SOLD_OUT,
    ALL_HELD,
    INSUFFICIENT_STOCK,
    IDEMPOTENCY_KEY_REUSED,
    PURCHASE_NOT_FOUND,
    WRONG_TOKEN,
    REFUND_EXCEEDED,
    PURCHASE_HELD,
    PURCHASE_CONFIRMED,
    PURCHASE_CANCELLED,
    PURCHASE_EXPIRED,
    PURCHASE_REFUNDED,
    INVALID_REQUEST,
    UNAVAILABLE;

    private final String word = name().toLowerCase(Locale.ROOT).replace('_', '-');

    public String word() {
      return word;
    }
  }

  public sealed interface Facts {}

  public record Opening(Instant opensAt, Instant now) implements Facts {}

  public record Sku(String sku) implements Facts {}

  /** The limit that was hit: an item's, or the whole sale's where there is no SKU. */
  public record Limit(long limit, @Nullable String sku) implements Facts {}

  public record Shortage(List<ShortLine> items) implements Facts {}

  public record ShortLine(String sku, long requested, long available, long held) {}

  public record Standing(Purchase purchase) implements Facts {}

  public static final Refusal PURCHASE_NOT_FOUND =
      new Refusal(Code.PURCHASE_NOT_FOUND, "This sale has no such purchase.");

  public static final Refusal KEY_REUSED =
      new Refusal(
          Code.IDEMPOTENCY_KEY_REUSED, "This Idempotency-Key was used for a different request.");

  public Refusal(Code code, String detail) {
    this(code, detail, null);
  }

  /** The purchase's status does not allow what was asked. */
  public static Refusal because(Purchase purchase) {
    return new Refusal(
        Code.valueOf("PURCHASE_" + purchase.status().name()),
        "The purchase is " + purchase.status().word() + ".",
        new Standing(purchase));
  }
}
