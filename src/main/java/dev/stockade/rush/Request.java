package dev.stockade.rush;

import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * A request about one purchase. Each is safe to repeat.
 *
 * @param action as a batch names it
 */
record Request(
    String action, @Nullable String id, @Nullable String key, @Nullable JsonObject body) {
  /** The buyer's name is also the idempotency key, so asking again never takes a second unit. */
  static Request order(String buyer, String sku, boolean wait) {
    JsonObject cart =
        JsonObject.of("buyer", buyer, "items", JsonArray.of(JsonObject.of("sku", sku)));
    return new Request("buy", null, buyer, wait ? cart.put("wait", true) : cart);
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
}
