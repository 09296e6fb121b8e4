package dev.stockade.cli;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Ids;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A crowd of buyers who each want one unit. Only those who await an answer exist, so its memory
 * does not grow with its size. Its deployment completes when the last of them has left.
 */
final class Rush extends VerticleBase {
  /** Well past the service's usual request timeout, so that it is the service that answers. */
  private static final Duration SILENCE = Duration.ofSeconds(10);

  private static final Duration AVOID_AFTER_FAILURE = Duration.ofSeconds(5);
  private static final long RETRY_MILLIS = 100;

  /** Buyers take the instances in turn, and the SKUs. */
  record Plan(
      List<String> urls,
      @Nullable String authorization,
      String sale,
      List<String> skus,
      int buyers,
      int atOnce,
      Duration patience) {}

  /** The name is also the idempotency key, so asking again never takes a second unit. */
  private record Buyer(String name, String sku, Deadline patience) {}

  private final Plan plan;
  private final Tally tally;
  private final String namePrefix = "rush-" + Ids.random() + "-";
  private final List<Door> doors = new ArrayList<>();
  private final Promise<Void> over = Promise.promise();
  private int arrived;
  private int waiting;
  private int turn;
  private long resent;
  private @Nullable String lastStraw;

  Rush(Plan plan, Tally tally) {
    this.plan = plan;
    this.tally = tally;
  }

  long resent() {
    return resent;
  }

  /** What the last buyer to give up had met, or null when everyone got a yes or a no. */
  @Nullable String lastStraw() {
    return lastStraw;
  }

  @Override
  public Future<?> start() {
    HttpClient http = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(plan.atOnce));
    plan.urls.forEach(url -> doors.add(new Door(http, url)));
    admit();
    return over.future();
  }

  /** Once one buyer has given up, the rest stay home: each would only wait as long again. */
  private void admit() {
    while (waiting < plan.atOnce && arrived < plan.buyers && lastStraw == null) {
      String sku = plan.skus.get(arrived % plan.skus.size());
      arrived++;
      waiting++;
      ask(new Buyer(namePrefix + arrived, sku, Deadline.in(plan.patience)));
    }
    if (waiting == 0) {
      over.complete();
    }
  }

  private void ask(Buyer buyer) {
    Door door = nextDoor();
    door.send(buyer)
        .onSuccess(answered -> leave())
        .onFailure(
            cause -> {
              door.avoidUntil = Deadline.in(AVOID_AFTER_FAILURE);
              if (buyer.patience.remainingMillis() > 0) {
                resent++;
                vertx.setTimer(RETRY_MILLIS, id -> ask(buyer));
              } else {
                lastStraw = door.url + ": " + cause.getMessage();
                leave();
              }
            });
  }

  private void leave() {
    waiting--;
    admit();
  }

  /** The next in turn that has not failed lately, or just the next when all of them have. */
  private Door nextDoor() {
    for (int skipped = 0; ; skipped++) {
      Door door = doors.get(turn);
      turn = (turn + 1) % doors.size();
      if (door.avoidUntil.remainingMillis() <= 0 || skipped == doors.size()) {
        return door;
      }
    }
  }

  /** One URL, which may be a load balancer with many instances behind it. */
  private final class Door {
    private final HttpClient http;
    private final String url;
    private final RequestOptions purchase;
    private Deadline avoidUntil = Deadline.in(Duration.ZERO);

    Door(HttpClient http, String url) {
      this.http = http;
      this.url = url;
      purchase =
          new RequestOptions()
              .setMethod(HttpMethod.POST)
              .setAbsoluteURI(url + "/v1/sales/" + plan.sale + "/purchases")
              .setTimeout(SILENCE.toMillis());
    }

    /** Fails unless the buyer has had a yes or a no. */
    Future<?> send(Buyer buyer) {
      JsonObject cart =
          JsonObject.of(
              "buyer", buyer.name, "items", JsonArray.of(JsonObject.of("sku", buyer.sku)));
      return http.request(purchase)
          .compose(
              request -> {
                if (plan.authorization != null) {
                  request.putHeader("Authorization", plan.authorization);
                }
                return request
                    .putHeader("Content-Type", "application/json")
                    .putHeader("Idempotency-Key", buyer.name)
                    .send(cart.toBuffer());
              })
          .compose(response -> response.body().compose(body -> count(response, body)));
    }

    private Future<Void> count(HttpClientResponse response, Buffer body) {
      int status = response.statusCode();
      boolean isProblem =
          String.valueOf(response.getHeader("Content-Type")).contains("problem+json");
      String code = isProblem ? body.toJsonObject().getString("code", "") : "";
      boolean bought = status == 200 || status == 201;
      if (!bought && (status >= 500 || code.isEmpty())) {
        return Future.failedFuture(new IOException((status + " " + code).strip()));
      }
      String instance = requireNonNullElse(response.getHeader("Stockade-Instance"), url);
      tally.add(instance, bought ? Tally.BOUGHT : code);
      return Future.succeededFuture();
    }
  }
}
