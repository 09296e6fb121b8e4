package dev.stockade.rush;

import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * A request that is safe to repeat.
 *
 * @param path below the sale's
 */
record Request(HttpMethod method, String path, @Nullable String key, JsonObject body) {
  /** The buyer's name is also the idempotency key, so asking again never takes a second unit. */
  static Request order(String buyer, String sku, boolean wait) {
    JsonObject cart =
        JsonObject.of("buyer", buyer, "items", JsonArray.of(JsonObject.of("sku", sku)));
    return new Request(HttpMethod.POST, "/purchases", buyer, wait ? cart.put("wait", true) : cart);
  }

  static Request read(String purchase) {
    return new Request(HttpMethod.GET, "/purchases/" + purchase, null, JsonObject.of());
  }

  static Request act(String action, String purchase, String token) {
    return new Request(
        HttpMethod.POST,
        "/purchases/" + purchase + "/" + action,
        null,
        JsonObject.of("token", token));
  }

  static Request openSale() {
    return new Request(
        HttpMethod.PATCH, "", null, JsonObject.of("paused", false).putNull("opensAt"));
  }
}
