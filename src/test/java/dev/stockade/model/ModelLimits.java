package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** How much one buyer, or one identity, may have of a sale. */
record ModelLimits(ModelSale sale) {
  /** Checks all of a cart, which takes the place of another or of an empty one. */
  void checkWhole(Customer customer, Map<String, Long> old, Map<String, Long> cart) {
    Map<String, Long> more = sale.stock.needs(cart);
    more.replaceAll((sku, quantity) -> quantity - sale.stock.needs(old).getOrDefault(sku, 0L));
    check(customer, more, Json.total(cart) - Json.total(old));
  }

  /** Checks only the counts that grow: the others may stay above a limit that was lowered. */
  void checkGrowth(Customer customer, Map<String, Long> old, Map<String, Long> cart) {
    long moreInAll = Json.total(cart) - Json.total(old);
    check(
        customer,
        Json.surplus(sale.stock.needs(cart), sale.stock.needs(old)),
        moreInAll > 0 ? moreInAll : null);
  }

  /** With no figure for all items, the sale's limit is not checked. */
  private void check(Customer customer, Map<String, Long> more, Long moreInAll) {
    if (customer.buyer() == null) {
      if ((moreInAll != null && sale.rules().limitPerBuyer() != null)
          || more.keySet().stream().anyMatch(sku -> sale.stock.limit(sku) != null)) {
        throw new Refused(422, "buyer-required");
      }
      return;
    }
    check(other -> customer.buyer().equals(other.buyer()), more, moreInAll, JsonObject.of());
    for (int i = 0; i < customer.identities().size(); i++) {
      String identity = customer.identities().get(i);
      check(
          other -> other.identities().contains(identity),
          more,
          moreInAll,
          JsonObject.of("identity", i));
    }
  }

  private void check(
      Predicate<Customer> isSame, Map<String, Long> more, Long moreInAll, JsonObject who) {
    List<ModelPurchase> own =
        sale.purchases().stream()
            .filter(purchase -> isSame.test(purchase.customer) && !counted(purchase).isEmpty())
            .toList();
    more.forEach(
        (sku, quantity) -> {
          Long limit = sale.stock.limit(sku);
          long owned =
              own.stream()
                  .mapToLong(purchase -> sale.stock.needs(counted(purchase)).getOrDefault(sku, 0L))
                  .sum();
          if (limit != null && owned + quantity > limit) {
            sale.feed.reached(
                "limit: on a used item",
                owned > 0 && own.stream().noneMatch(purchase -> purchase.cart().containsKey(sku)));
            throw exceeded(own, who.put("limit", limit).put("sku", sku));
          }
        });
    Long limit = sale.rules().limitPerBuyer();
    long owned = own.stream().mapToLong(purchase -> Json.total(counted(purchase))).sum();
    if (limit != null && moreInAll != null && owned + moreInAll > limit) {
      throw exceeded(own, who.put("limit", limit));
    }
  }

  private Map<String, Long> counted(ModelPurchase purchase) {
    if (purchase.is("cancelled") || purchase.is("expired")) {
      return Map.of();
    }
    return sale.rules().limitCountsRefunded() ? purchase.cart() : purchase.unrefunded();
  }

  private Refused exceeded(List<ModelPurchase> own, JsonObject facts) {
    boolean waits = own.stream().anyMatch(purchase -> purchase.is("waiting"));
    sale.feed.reached("limit: on an identity", facts.containsKey("identity"));
    sale.feed.reached("limit: on a waiting identity", waits && facts.containsKey("identity"));
    sale.feed.reached("limit: on a waiting buyer", waits && !facts.containsKey("identity"));
    sale.feed.reached(
        "limit: on refunded units",
        !own.isEmpty() && own.stream().allMatch(purchase -> purchase.is("refunded")));
    return new Refused(409, "limit-exceeded", facts);
  }
}
