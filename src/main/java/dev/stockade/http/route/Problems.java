package dev.stockade.http.route;

import dev.stockade.auth.AccessDeniedException;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.json.JsonOutput;
import dev.stockade.json.TooLargeException;
import dev.stockade.pass.InvalidPassException;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.buffer.Buffer;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Words faults as RFC 9457 problems. */
public final class Problems {
  private static final Logger log = LoggerFactory.getLogger(Problems.class);

  private Problems() {}

  public static Reply of(Throwable cause) {
    if (cause instanceof Problem problem) {
      return problem.reply();
    }
    if (cause instanceof AccessDeniedException denied) {
      String detail = String.valueOf(denied.getMessage());
      return denied.lacksKey()
          ? reply(401, "unauthorized", detail)
          : reply(403, "forbidden", detail);
    }
    if (cause instanceof InvalidPassException) {
      return reply(401, "invalid-pass", String.valueOf(cause.getMessage()));
    }
    if (cause instanceof TooLargeException) {
      return Problem.tooLarge(String.valueOf(cause.getMessage())).reply();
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

  public static Reply outcomeUnknown(OutcomeUnknownException cause, JsonOutput.Members facts) {
    return reply(
        504,
        "outcome-unknown",
        cause.getMessage()
            + " The request may have taken effect: send it again with the same Idempotency-Key.",
        facts);
  }

  public static Reply reply(int status, String code, String detail) {
    return reply(status, code, detail, out -> {});
  }

  public static Reply reply(int status, String code, String detail, JsonOutput.Members facts) {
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
          case 503 -> Map.of(Reply.RETRY_AFTER, "1");
          default -> Map.of();
        };
    return new Reply(status, code, headers, "application/problem+json", body, null);
  }
}
