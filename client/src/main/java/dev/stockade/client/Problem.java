package dev.stockade.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a call did not succeed. Handle a {@link #code} that you do not know by its status. */
public final class Problem {
  public static final String SALE_NOT_FOUND = "sale-not-found";
  public static final String SALE_EXISTS = "sale-exists";
  public static final String SALE_IN_USE = "sale-in-use";
  public static final String SALE_REPLACED = "sale-replaced";
  public static final String SALE_CLOSED = "sale-closed";
  public static final String SALE_PAUSED = "sale-paused";
  public static final String SALE_NOT_OPEN = "sale-not-open";
  public static final String UNKNOWN_SKU = "unknown-sku";
  public static final String BUYER_REQUIRED = "buyer-required";
  public static final String BUYER_BLOCKED = "buyer-blocked";
  public static final String ITEM_PAUSED = "item-paused";
  public static final String LIMIT_EXCEEDED = "limit-exceeded";
  public static final String SOLD_OUT = "sold-out";
  public static final String ALL_HELD = "all-held";
  public static final String NO_QUEUE = "no-queue";
  public static final String OTHERS_WAITING = "others-waiting";
  public static final String ALREADY_WAITING = "already-waiting";
  public static final String QUEUE_CLOSED = "queue-closed";
  public static final String ITEM_EXISTS = "item-exists";
  public static final String INSUFFICIENT_STOCK = "insufficient-stock";
  public static final String IDEMPOTENCY_KEY_REUSED = "idempotency-key-reused";
  public static final String WRONG_TOKEN = "wrong-token";
  public static final String REFUND_EXCEEDED = "refund-exceeded";
  public static final String REFUND_OUTDATED = "refund-outdated";
  public static final String PURCHASE_NOT_FOUND = "purchase-not-found";
  public static final String PURCHASE_WAITING = "purchase-waiting";
  public static final String PURCHASE_HELD = "purchase-held";
  public static final String PURCHASE_CONFIRMED = "purchase-confirmed";
  public static final String PURCHASE_CANCELLED = "purchase-cancelled";
  public static final String PURCHASE_EXPIRED = "purchase-expired";
  public static final String PURCHASE_REFUNDED = "purchase-refunded";
  public static final String PURCHASE_ERASED = "purchase-erased";

  /** The client's own code for a broken connection, a timeout or a proxy's error page. */
  public static final String NO_ANSWER = "no-answer";

  /** A cart's line that the stock could not cover. */
  public record Shortfall(String sku, long requested, long available, long held) {}

  private final int status;
  private final JsonNode body;
  private final @Nullable Duration retryAfter;
  private final @Nullable Throwable cause;

  private Problem(
      int status, JsonNode body, @Nullable Duration retryAfter, @Nullable Throwable cause) {
    this.status = status;
    this.body = body;
    this.retryAfter = retryAfter;
    this.cause = cause;
  }

  static Problem answered(int status, JsonNode body, Optional<String> retryAfter) {
    Duration delay =
        retryAfter
            .filter(seconds -> seconds.matches("\\d{1,12}"))
            .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
            .orElse(null);
    return new Problem(status, body, delay, null);
  }

  static Problem unanswered(String detail, @Nullable Throwable cause) {
    return new Problem(0, Json.object().put("detail", detail), null, cause);
  }

  /** The HTTP status, or 0 where none came. */
  public int status() {
    return status;
  }

  public String code() {
    return body.path("code").asText(NO_ANSWER);
  }

  public String detail() {
    return body.path("detail").asText("The answer did not come from Stockade");
  }

  /** When it is worth asking again, as for all-held, others-waiting and sale-not-open. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  /** For sale-not-open. */
  public Optional<Instant> opensAt() {
    return Json.optional(body.path("opensAt"), Instant.class);
  }

  /** For limit-exceeded. */
  public Optional<Long> limit() {
    return Json.optional(body.path("limit"), Long.class);
  }

  /** For limit-exceeded, where an identity has reached the limit: its index in the request. */
  public Optional<Integer> identity() {
    return Json.optional(body.path("identity"), Integer.class);
  }

  /** For unknown-sku: a SKU of the sale that differs only in case, spaces or Unicode form. */
  public Optional<String> nearMatch() {
    return Json.optional(body.path("nearMatch"), String.class);
  }

  /** For unknown-sku, item-exists, item-paused, refund-exceeded, and an item's limit-exceeded. */
  public Optional<String> sku() {
    return Json.optional(body.path("sku"), String.class);
  }

  /** For sold-out and all-held. */
  public List<Shortfall> items() {
    return Json.list(body.path("items"), Shortfall.class);
  }

  /** The purchase whose status, or earlier refund, stood in the way. */
  public Optional<Purchase> purchase() {
    return Json.optional(body.path("purchase"), Purchase.class);
  }

  /** The id that a purchase of unknown outcome has, if it was made. */
  public Optional<String> purchaseId() {
    return Json.optional(body.path("id"), String.class);
  }

  @Nullable Throwable cause() {
    return cause;
  }

  @Override
  public String toString() {
    return (status == 0 ? "" : status + " ") + code() + ": " + detail();
  }
}
