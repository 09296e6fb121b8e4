package dev.stockade.model;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/** All that limits know a purchase's maker by. The buyer may be null. */
record Customer(String buyer, List<String> identities) {
  static Customer of(JsonObject order) {
    return new Customer(
        order.getString("buyer"),
        order.getJsonArray("identities", JsonArray.of()).stream()
            .map(text -> Normalizer.normalize((String) text, Normalizer.Form.NFKC))
            .map(text -> text.replaceAll("\\s", "").toLowerCase(Locale.ROOT))
            .toList());
  }
}
