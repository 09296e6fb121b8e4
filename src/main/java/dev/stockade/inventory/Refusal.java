package dev.stockade.inventory;

import java.time.Duration;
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

  /**
   * The contract's codes. Switch over them, so that the compiler finds each place for a new one.
   */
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
    BUYER_BLOCKED,
    ITEM_PAUSED,
    LIMIT_EXCEEDED,
    SOLD_OUT,
    ALL_HELD,
    NO_QUEUE,
    OTHERS_WAITING,
    ALREADY_WAITING,
    QUEUE_CLOSED,
    TOO_MANY_PURCHASES,
    TICKET_NOT_FOUND,
    ITEM_EXISTS,
    INSUFFICIENT_STOCK,
    IDEMPOTENCY_KEY_REUSED,
    PURCHASE_NOT_FOUND,
    WRONG_TOKEN,
    REFUND_EXCEEDED,
    REFUND_OUTDATED,
    PURCHASE_WAITING,
    PURCHASE_HELD,
    PURCHASE_CONFIRMED,
    PURCHASE_CANCELLED,
    PURCHASE_EXPIRED,
    PURCHASE_REFUNDED,
    PURCHASE_ERASED,
    FORBIDDEN,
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

  /**
   * A SKU that the sale lacks.
   *
   * @param nearMatch one that it has, and that was probably meant
   */
  public record UnknownSku(String sku, @Nullable String nearMatch) implements Facts {}

  /**
   * The limit that was hit: an item's, or the whole sale's where there is no SKU.
   *
   * @param identity the index of the one that hit it; null for the buyer
   */
  public record Limit(long limit, @Nullable String sku, @Nullable Long identity) implements Facts {}

  /** {@code nextDeadline} is how soon a hold may next run out, where that could help. */
  public record Shortage(List<ShortLine> items, Duration nextDeadline) implements Facts {}

  public record ShortLine(String sku, long requested, long available, long held) {}

  public record Standing(Purchase purchase) implements Facts {}

  public static final Refusal PURCHASE_NOT_FOUND =
      new Refusal(Code.PURCHASE_NOT_FOUND, "This sale has no such purchase.");

  public static final Refusal TICKET_NOT_FOUND =
      new Refusal(Code.TICKET_NOT_FOUND, "There is no such ticket.");
  public static final Refusal SALE_REPLACED =
      new Refusal(Code.SALE_REPLACED, "The sale has been deleted and created again.");
  public static final Refusal NEWER_FORMAT =
      new Refusal(Code.UNAVAILABLE, "A newer Stockade stored this sale: upgrade this instance.");
  public static final Refusal KEY_REUSED =
      new Refusal(
          Code.IDEMPOTENCY_KEY_REUSED, "This Idempotency-Key was used for a different request.");

  public Refusal(Code code, String detail) {
    this(code, detail, null);
  }

  /** The caller has not seen all of the purchase's refunds. */
  public static Refusal refundOutdated(Purchase purchase) {
    return new Refusal(
        Code.REFUND_OUTDATED,
        "The number of units refunded so far is not refundedBefore.",
        new Standing(purchase));
  }

  public static Refusal partlyRefunded(Purchase purchase) {
    return new Refusal(
        Code.PURCHASE_REFUNDED,
        "Part of the purchase is refunded, so it cannot be exchanged.",
        new Standing(purchase));
  }

  /** The purchase's status does not allow what was asked. */
  public static Refusal because(Purchase purchase) {
    Code code =
        switch (purchase.status()) {
          case WAITING -> Code.PURCHASE_WAITING;
          case HELD -> Code.PURCHASE_HELD;
          case CONFIRMED -> Code.PURCHASE_CONFIRMED;
          case CANCELLED -> Code.PURCHASE_CANCELLED;
          case EXPIRED -> Code.PURCHASE_EXPIRED;
          case REFUNDED -> Code.PURCHASE_REFUNDED;
        };
    return new Refusal(
        code, "The purchase is " + purchase.status().word() + ".", new Standing(purchase));
  }
}
