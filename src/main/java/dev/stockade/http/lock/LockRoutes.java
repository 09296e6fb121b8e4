package dev.stockade.http.lock;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import dev.stockade.auth.Permission;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Problem;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import dev.stockade.json.Fields;
import dev.stockade.lock.Claim;
import dev.stockade.lock.Grant;
import dev.stockade.lock.Locks;
import dev.stockade.lock.TooManyWaitersException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Locks for the shop's own work. */
public final class LockRoutes {
  private static final String LOCK = "/v1/locks/:name";
  private static final int NAME_SEGMENT = 3;
  private static final long LEAST_TTL_MILLIS = 100;
  private static final long USUAL_TTL_MILLIS = 10_000;
  private static final long MOST_TTL_MILLIS = 3_600_000;
  private static final long MOST_WAIT_MILLIS = 60_000;

  private final Locks locks;

  private LockRoutes(Locks locks) {
    this.locks = locks;
  }

  public static List<Route> all(Locks locks) {
    LockRoutes routes = new LockRoutes(locks);
    return List.of(
        route("acquireLock", HttpMethod.POST, "/acquire", routes::acquire),
        route("renewLock", HttpMethod.POST, "/renew", routes::renew),
        route("releaseLock", HttpMethod.POST, "/release", routes::release),
        route("getLock", HttpMethod.GET, "", routes::get));
  }

  private static Route route(String id, HttpMethod method, String action, Route.Endpoint endpoint) {
    return new Route(
        id,
        method,
        LOCK + action,
        Permission.LOCK,
        Pool.ORDINARY,
        exchange -> {
          exchange.caller().requireAccessTo(name(exchange));
          return endpoint.answer(exchange).otherwise(LockRoutes::problem);
        });
  }

  private Future<Reply> acquire(Exchange exchange) {
    // No field is required, so neither is the body.
    Fields body =
        exchange.body().length() == 0
            ? new Fields("", Map.of())
            : exchange.json().only("token", "ttlMillis", "waitMillis");
    Claim claim =
        new Claim(
            name(exchange),
            requireNonNullElseGet(body.optionalText("token"), Ids::token),
            body.number("ttlMillis", LEAST_TTL_MILLIS, MOST_TTL_MILLIS, USUAL_TTL_MILLIS));
    long waitMillis = body.number("waitMillis", 0, MOST_WAIT_MILLIS, 0);
    return locks
        .acquire(claim, waitMillis, exchange.deadline(), callerGone(exchange.http().response()))
        .map(grant -> granted(claim, grant, "lock-held", "Another token holds the lock."));
  }

  private Future<Reply> renew(Exchange exchange) {
    Fields body = exchange.json().only("token", "ttlMillis");
    Claim claim =
        new Claim(
            name(exchange),
            body.text("token"),
            body.number("ttlMillis", LEAST_TTL_MILLIS, MOST_TTL_MILLIS));
    return locks
        .renew(claim, exchange.deadline())
        .map(grant -> granted(claim, grant, "lock-lost", "This token does not hold the lock."));
  }

  private Future<Reply> release(Exchange exchange) {
    return locks
        .release(name(exchange), exchange.json().only("token").text("token"), exchange.deadline())
        .map(released -> Reply.json(200, out -> out.flag("released", released)));
  }

  private Future<Reply> get(Exchange exchange) {
    String name = name(exchange);
    return locks
        .inspect(name, exchange.deadline())
        .map(
            grant ->
                Reply.json(
                    200,
                    out ->
                        out.text("name", name)
                            .flag("held", grant.isPresent())
                            .optionalNumber("fence", grant.map(Grant::fence).orElse(null))
                            .number("validMillis", grant.map(Grant::validMillis).orElse(0L))));
  }

  // The router reads unescaped bytes as Latin-1, which would make two locks of one name.
  private static String name(Exchange exchange) {
    exchange.refuseQuery();
    String segment = exchange.http().normalizedPath().split("/", -1)[NAME_SEGMENT];
    byte[] bytes = URLDecoder.decode(segment.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
    try {
      return Limits.text("name", UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw new InvalidInputException("name", "must be UTF-8");
    }
  }

  private static Future<Void> callerGone(HttpServerResponse response) {
    Promise<Void> gone = Promise.promise();
    if (response.closed()) {
      gone.complete();
    } else {
      response.closeHandler(
          closed -> {
            if (!response.ended()) {
              gone.tryComplete();
            }
          });
    }
    return gone.future();
  }

  private static Reply granted(Claim claim, Optional<Grant> grant, String refusal, String detail) {
    if (grant.isEmpty()) {
      return Problems.reply(409, refusal, detail);
    }
    return Reply.json(
        200,
        out ->
            out.text("name", claim.name())
                .text("token", claim.token())
                .number("fence", grant.get().fence())
                .number("validMillis", grant.get().validMillis()));
  }

  private static Reply problem(Throwable cause) {
    if (cause instanceof OutcomeUnknownException) {
      return Problems.reply(
          504,
          "outcome-unknown",
          cause.getMessage()
              + " The request may have taken effect: send it again with the same token.");
    }
    return Problems.of(cause instanceof TooManyWaitersException ? Problem.overloaded() : cause);
  }
}
