package dev.stockade.http.route;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Refusal;
import dev.stockade.json.JsonOutput;
import dev.stockade.json.PurchaseJson;
import java.time.Duration;

/** Words the inventory's refusals as problems. */
public final class RefusalReplies {

  private RefusalReplies() {}

  public static Reply of(Refusal refusal) {
    Refusal.Facts facts = refusal.facts();
    return switch (refusal.code()) {
      case INVALID_REQUEST -> reply(400, refusal);
      case TOO_MANY_PURCHASES -> reply(429, refusal);
      case WRONG_TOKEN, FORBIDDEN -> reply(403, refusal);
      case SALE_NOT_FOUND, PURCHASE_NOT_FOUND, TICKET_NOT_FOUND -> reply(404, refusal);
      case BUYER_REQUIRED, NO_QUEUE, IDEMPOTENCY_KEY_REUSED -> reply(422, refusal);
      case UNAVAILABLE -> reply(503, refusal);
      case SALE_EXISTS,
          SALE_IN_USE,
          SALE_REPLACED,
          SALE_CLOSED,
          SALE_PAUSED,
          ALREADY_WAITING,
          BUYER_BLOCKED,
          QUEUE_CLOSED,
          PURCHASE_ERASED ->
          reply(409, refusal);
      case OTHERS_WAITING -> retryAfter(reply(409, refusal), Duration.ZERO);
      case SOLD_OUT, INSUFFICIENT_STOCK ->
          shortage(refusal, (Refusal.Shortage) requireNonNull(facts));
      case ALL_HELD -> {
        Refusal.Shortage shortage = (Refusal.Shortage) requireNonNull(facts);
        yield retryAfter(shortage(refusal, shortage), shortage.nextDeadline());
      }
      case SALE_NOT_OPEN -> {
        Refusal.Opening opening = (Refusal.Opening) requireNonNull(facts);
        yield retryAfter(
            reply(409, refusal, out -> out.time("opensAt", opening.opensAt())),
            Duration.between(opening.now(), opening.opensAt()));
      }
      case LIMIT_EXCEEDED ->
          reply(409, refusal, out -> writeLimit(out, (Refusal.Limit) requireNonNull(facts)));
      case UNKNOWN_SKU ->
          reply(422, refusal, out -> writeUnknown(out, (Refusal.UnknownSku) requireNonNull(facts)));
      case REFUND_EXCEEDED, ITEM_EXISTS, ITEM_PAUSED ->
          reply(409, refusal, out -> out.text("sku", ((Refusal.Sku) requireNonNull(facts)).sku()));
      case PURCHASE_WAITING,
          PURCHASE_HELD,
          PURCHASE_CONFIRMED,
          PURCHASE_CANCELLED,
          PURCHASE_EXPIRED,
          PURCHASE_REFUNDED,
          REFUND_OUTDATED ->
          // The holder of a ticket is not shown the purchase.
          facts instanceof Refusal.Standing standing
              ? reply(
                  409,
                  refusal,
                  out ->
                      out.object(
                          "purchase", inner -> PurchaseJson.write(inner, standing.purchase())))
              : reply(409, refusal);
    };
  }

  private static Reply reply(int status, Refusal refusal) {
    return reply(status, refusal, out -> {});
  }

  private static Reply reply(int status, Refusal refusal, JsonOutput.Members facts) {
    return Problems.reply(status, refusal.code().word(), refusal.detail(), facts);
  }

  private static Reply retryAfter(Reply reply, Duration wait) {
    return reply.with(
        Reply.RETRY_AFTER, Long.toString(Math.max(1, (wait.toMillis() + 999) / 1_000)));
  }

  private static Reply shortage(Refusal refusal, Refusal.Shortage shortage) {
    return reply(
        409,
        refusal,
        out ->
            out.objects(
                "items",
                shortage.items(),
                line ->
                    out.text("sku", line.sku())
                        .number("requested", line.requested())
                        .number("available", line.available())
                        .number("held", line.held())));
  }

  private static void writeLimit(JsonOutput out, Refusal.Limit limit) {
    out.number("limit", limit.limit());
    if (limit.sku() != null) {
      out.text("sku", limit.sku());
    }
    if (limit.identity() != null) {
      out.number("identity", limit.identity());
    }
  }

  private static void writeUnknown(JsonOutput out, Refusal.UnknownSku unknown) {
    out.text("sku", unknown.sku());
    if (unknown.nearMatch() != null) {
      out.text("nearMatch", unknown.nearMatch());
    }
  }
}
