package dev.stockade.rush;

import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request about one purchase. Each is safe to repeat.
 *
 * @param action as a batch names it
 */
record Request(
    String action, @Nullable String id, @Nullable String key, @Nullable JsonObject body) {
  /** The buyer's name is also the idempotency key, so asking again never takes a second unit. */
  static Request order(String buyer, String sku) {
    return new Request("buy", null, buyer, orderBody(buyer, sku));
  }

  static Request join(String buyer, String sku, List<String> alternatives, int weight) {
    JsonObject body = orderBody(buyer, sku).put("wait", true).put("weight", weight);
    if (!alternatives.isEmpty()) {
      body.put("alternatives", alternatives.stream().map(Request::cart).toList());
    }
    return new Request("buy", null, buyer, body);
  }

  static Request read(String purchase) {
    return new Request("read", purchase, null, null);
  }

  static Request act(String action, String purchase, String token) {
    return new Request(action, purchase, null, JsonObject.of("token", token));
  }

  /** Its own route's method. */
  HttpMethod method() {
    return body == null ? HttpMethod.GET : HttpMethod.POST;
  }

  /** Its own route's path, below the sale's. */
  String path() {
    return "/purchases" + (id == null ? "" : "/" + id + (body == null ? "" : "/" + action));
  }

  JsonObject asBatchEntry() {
    JsonObject entry = JsonObject.of("action", action, "key", key, "body", body);
    return id == null ? entry : entry.put("id", id);
  }

  private static JsonObject orderBody(String buyer, String sku) {
    return JsonObject.of("buyer", buyer, "items", cart(sku));
  }

  private static JsonArray cart(String sku) {
    return JsonArray.of(JsonObject.of("sku", sku));
  }
}
