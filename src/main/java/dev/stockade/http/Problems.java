package dev.stockade.http;

import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Refusal;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Words refusals and faults as RFC 9457 problems. */
final class Problems {
  private static final Logger log = LoggerFactory.getLogger(Problems.class);
  private static final String RETRY_AFTER = "Retry-After";

  private Problems() {}

  static Reply of(Refusal refusal) {
    Reply reply =
        reply(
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

  static Reply of(Throwable cause) {
    if (cause instanceof Problem problem) {
      return problem.reply();
    }
    if (cause instanceof InvalidInputException) {
      return reply(400, "invalid-request", String.valueOf(cause.getMessage()));
    }
    if (cause instanceof UnavailableException) {
      return reply(503, "unavailable", cause.getMessage() + " Nothing was done.");
    }
    if (cause instanceof OutcomeUnknownException unknown) {
      return outcomeUnknown(unknown, out -> {});
    }
    log.error("A request failed", cause);
    return reply(
        500,
        "internal-error",
        "The request failed, and may have taken effect. The log has the cause.");
  }

  static Reply outcomeUnknown(OutcomeUnknownException cause, JsonOutput.Members facts) {
    return reply(
        504,
        "outcome-unknown",
        cause.getMessage()
            + " The request may have taken effect: send it again with the same Idempotency-Key.",
        facts);
  }

  static Reply reply(int status, String code, String detail) {
    return reply(status, code, detail, out -> {});
  }

  private static Reply reply(int status, String code, String detail, JsonOutput.Members facts) {
    Buffer body =
        JsonOutput.object(
            out -> {
              out.number("status", status)
                  .text("title", HttpResponseStatus.valueOf(status).reasonPhrase());
              out.text("code", code).text("detail", detail);
              facts.write(out);
            });
    Map<String, String> headers =
        switch (status) {
          case 401 -> Map.of("WWW-Authenticate", "Bearer");
          case 503 -> Map.of(RETRY_AFTER, "1");
          default -> Map.of();
        };
    return new Reply(status, code, headers, "application/problem+json", body);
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
