package dev.stockade.http.route;

import dev.stockade.http.json.JsonOutput;
import dev.stockade.http.json.PurchaseJson;
import dev.stockade.inventory.Refusal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Words the inventory's refusals as problems. */
public final class RefusalReplies {
  private static final String RETRY_AFTER = "Retry-After";

  private RefusalReplies() {}

  public static Reply of(Refusal refusal) {
    Reply reply =
        Problems.reply(
            statusOf(refusal.code()),
            refusal.code().word(),
            refusal.detail(),
            out -> writeFacts(out, refusal.facts()));
    if (refusal.facts() instanceof Refusal.Opening opening) {
      long millis = Duration.between(opening.now(), opening.opensAt()).toMillis();
      return reply.with(RETRY_AFTER, Long.toString((millis + 999) / 1_000));
    }
    return refusal.code() == Refusal.Code.ALL_HELD ? reply.with(RETRY_AFTER, "1") : reply;
  }

  private static int statusOf(Refusal.Code code) {
    return switch (code) {
      case INVALID_REQUEST -> 400;
      case WRONG_TOKEN -> 403;
      case SALE_NOT_FOUND, PURCHASE_NOT_FOUND -> 404;
      case UNKNOWN_SKU, BUYER_REQUIRED, IDEMPOTENCY_KEY_REUSED -> 422;
      case UNAVAILABLE -> 503;
      default -> 409;
    };
  }

  private static void writeFacts(JsonOutput out, Refusal.@Nullable Facts facts) {
    if (facts instanceof Refusal.Shortage shortage) {
      out.objects(
          "items",
          shortage.items(),
          line ->
              out.text("sku", line.sku())
                  .number("requested", line.requested())
                  .number("available", line.available())
                  .number("held", line.held()));
    } else if (facts instanceof Refusal.Limit limit) {
      out.number("limit", limit.limit());
      if (limit.sku() != null) {
        out.text("sku", limit.sku());
      }
    } else if (facts instanceof Refusal.Opening opening) {
      out.time("opensAt", opening.opensAt());
    } else if (facts instanceof Refusal.Sku sku) {
      out.text("sku", sku.sku());
    } else if (facts instanceof Refusal.Standing standing) {
      out.object("purchase", inner -> PurchaseJson.write(inner, standing.purchase()));
    }
  }
}
