package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * How much one buyer, or one identity, may have of a sale.
 *
 * @param sent the request's identities. A refusal numbers one as it was sent, or else as the
 *     purchase has it.
 */
record ModelLimits(ModelSale sale, List<String> sent) {
  ModelLimits(ModelSale sale) {
    this(sale, List.of());
  }

  /**
   * Checks only the counts that grow from some carts, or none, to others: the rest may stay above a
   * limit that was lowered.
   */
  void check(Customer customer, List<Map<String, Long>> old, List<Map<String, Long>> carts) {
    Map<String, Long> more = Json.surplus(sale.stock.mostNeeds(carts), sale.stock.mostNeeds(old));
    long moreInAll = largest(carts) - largest(old);
    if (customer.buyer() == null) {
      if ((moreInAll > 0 && sale.rules().limitPerBuyer() != null)
          || more.keySet().stream().anyMatch(sku -> sale.stock.limit(sku) != null)) {
        throw new Refused(422, "buyer-required");
      }
      return;
    }
    check(other -> customer.buyer().equals(other.buyer()), more, moreInAll, JsonObject.of());
    checkIdentities(customer.identities(), more, moreInAll);
  }

  /** Checks identities that a purchase is about to gain. */
  void checkNewIdentities(List<String> identities, Map<String, Long> cart) {
    checkIdentities(identities, sale.stock.needs(cart), Json.total(cart));
  }

  /** The carts of a purchase that limits count. */
  List<Map<String, Long>> counted(ModelPurchase purchase) {
    if (purchase.is("cancelled") || purchase.is("expired")) {
      return List.of();
    }
    return purchase.is("waiting") || sale.rules().limitCountsRefunded()
        ? purchase.carts()
        : List.of(purchase.unrefunded());
  }

  private void checkIdentities(List<String> identities, Map<String, Long> more, long moreInAll) {
    for (String identity : identities) {
      int number = (sent.contains(identity) ? sent : identities).indexOf(identity);
      check(
          other -> other.identities().contains(identity),
          more,
          moreInAll,
          JsonObject.of("identity", number));
    }
  }

  private void check(
      Predicate<Customer> isSame, Map<String, Long> more, long moreInAll, JsonObject who) {
    List<ModelPurchase> own =
        sale.purchases().stream()
            .filter(purchase -> isSame.test(purchase.customer()) && largest(counted(purchase)) > 0)
            .toList();
    more.forEach(
        (sku, quantity) -> {
          Long limit = sale.stock.limit(sku);
          long owned =
              own.stream()
                  .mapToLong(each -> sale.stock.mostNeeds(counted(each)).getOrDefault(sku, 0L))
                  .sum();
          if (limit != null && owned + quantity > limit) {
            sale.feed.reached(
                "limit: on a used item",
                owned > 0 && own.stream().noneMatch(purchase -> purchase.cart().containsKey(sku)));
            throw exceeded(own, who.put("limit", limit).put("sku", sku));
          }
        });
    Long limit = sale.rules().limitPerBuyer();
    long owned = own.stream().mapToLong(purchase -> largest(counted(purchase))).sum();
    if (limit != null && moreInAll > 0 && owned + moreInAll > limit) {
      throw exceeded(own, who.put("limit", limit));
    }
  }

  private static long largest(List<Map<String, Long>> carts) {
    return carts.stream().mapToLong(Json::total).max().orElse(0);
  }

  private Refused exceeded(List<ModelPurchase> own, JsonObject facts) {
    boolean waits = own.stream().anyMatch(purchase -> purchase.is("waiting"));
    sale.feed.reached("limit: on an identity", facts.containsKey("identity"));
    sale.feed.reached("limit: on a waiting identity", waits && facts.containsKey("identity"));
    sale.feed.reached("limit: on a waiting buyer", waits && !facts.containsKey("identity"));
    sale.feed.reached(
        "limit: on alternatives", own.stream().anyMatch(each -> each.carts().size() > 1));
    sale.feed.reached(
        "limit: on refunded units",
        !own.isEmpty() && own.stream().allMatch(purchase -> purchase.is("refunded")));
    return new Refused(409, "limit-exceeded", facts);
  }
}
