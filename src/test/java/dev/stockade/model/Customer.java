package dev.stockade.model;

import io.vertx.core.json.JsonObject;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** All that limits and blocks know a purchase's maker by. The buyer may be null. */
record Customer(String buyer, List<String> identities) {
  static final Customer NOBODY = new Customer(null, List.of());

  static Customer of(JsonObject order) {
    return new Customer(order.getString("buyer"), List.of()).with(identitiesOf(order));
  }

  /** As they are compared, in the order in which they were sent. */
  static List<String> identitiesOf(JsonObject request) {
    return Json.texts(request, "identities").stream()
        .map(text -> Normalizer.normalize(text, Normalizer.Form.NFKC))
        .map(text -> text.replaceAll("[\\s\\p{Cf}]", "").toLowerCase(Locale.ROOT))
        .toList();
  }

  Customer with(List<String> more) {
    return new Customer(
        buyer, Stream.concat(identities.stream(), more.stream()).distinct().toList());
  }

  boolean isAmong(Collection<String> buyers, Collection<String> others) {
    return (buyer != null && buyers.contains(buyer)) || !Collections.disjoint(identities, others);
  }
}
