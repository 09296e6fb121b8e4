package dev.stockade.faults;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** Places one order as a careful shop would, turning to the other instance for each request. */
final class Shopper {
  private static final long RETRY_MILLIS = 20;

  private final Fleet fleet;
  private final String purchases;
  private final Order order;
  private final boolean patient;
  private int instance;
  private Batches batches;

  /** One who is not patient takes a 503 at its word, and leaves. */
  Shopper(Fleet fleet, SaleApi sale, Order order, int firstInstance, boolean patient) {
    this.fleet = fleet;
    this.purchases = sale.path() + "/purchases";
    this.order = order;
    this.instance = firstInstance;
    this.patient = patient;
  }

  /** Sends its requests as entries of these batches, and not alone. */
  void batchWith(Batches batches) {
    this.batches = batches;
  }

  Answer buy() throws InterruptedException {
    JsonArray items = JsonArray.of(JsonObject.of("sku", "shoe", "quantity", order.quantity()));
    JsonObject cart = JsonObject.of("buyer", order.key(), "reference", order.key(), "items", items);
    return settle(order.buys(), purchases, entry("buy", cart));
  }

  Answer join() throws InterruptedException {
    JsonArray items = JsonArray.of(JsonObject.of("sku", "boot"));
    JsonObject cart = JsonObject.of("buyer", order.key(), "items", items, "wait", true);
    return settle(order.buys(), purchases, entry("buy", cart));
  }

  void confirm(Answer purchase) throws InterruptedException {
    String uri = purchases + "/" + purchase.text("id") + "/confirm";
    JsonObject body = JsonObject.of("token", purchase.text("token"));
    settle(order.confirms(), uri, entry("confirm", body).put("id", purchase.text("id")));
  }

  private JsonObject entry(String action, JsonObject body) {
    return JsonObject.of("action", action, "key", order.key(), "body", body);
  }

  private Answer settle(List<Attempt> attempts, String uri, JsonObject entry)
      throws InterruptedException {
    boolean doubted = false;
    while (true) {
      long start = System.nanoTime();
      Answer answer = send(uri, entry);
      String token = answer.status() / 100 == 2 ? answer.text("token") : null;
      Attempt attempt = new Attempt(instance, answer.status(), token, start, System.nanoTime());
      attempts.add(attempt);
      instance = (instance + 1) % Fleet.SIZE;

      doubted |= attempt.isInDoubt();
      if (!attempt.isInDoubt() && !(attempt.isUnavailable() && (patient || doubted))) {
        return answer;
      }
      Thread.sleep(RETRY_MILLIS);
    }
  }

  private Answer send(String uri, JsonObject entry) throws InterruptedException {
    Future<Answer> answer =
        batches != null
            ? batches.send(instance, entry)
            : fleet
                .api(instance)
                .withIdempotencyKey(order.key())
                .send(HttpMethod.POST, uri, entry.getJsonObject("body"));
    try {
      return answer.toCompletionStage().toCompletableFuture().get();
    } catch (ExecutionException broken) {
      return new Answer(Attempt.NO_ANSWER, null, broken.toString());
    }
  }
}
