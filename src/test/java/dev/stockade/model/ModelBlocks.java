package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The buyers and identities that a sale has blocked. */
final class ModelBlocks {
  private final ModelSale sale;
  private final Set<String> buyers = new HashSet<>();
  private final Set<String> identities = new HashSet<>();

  ModelBlocks(ModelSale sale) {
    this.sale = sale;
  }

  void check(Customer customer) {
    if (customer.isAmong(buyers, identities)) {
      throw new Refused(409, "buyer-blocked");
    }
  }

  Expected change(JsonObject request, boolean dryRun) {
    List<String> named = Json.texts(request, "buyers");
    List<String> folded = Customer.identitiesOf(request);
    boolean blocks = request.getBoolean("blocked", true);
    List<ModelPurchase> theirs =
        sale.purchases().stream()
            .filter(each -> blocks && (each.is("waiting") || each.is("held")))
            .filter(each -> each.customer().isAmong(named, folded))
            .toList();
    if (!dryRun && blocks) {
      buyers.addAll(named);
      identities.addAll(folded);
      cancel(theirs, "waiting", request.getString("reason"));
      cancel(theirs, "held", request.getString("reason"));
    } else if (!dryRun) {
      sale.feed.reached("block: lifted", buyers.removeAll(named));
      identities.removeAll(folded);
    }
    sale.feed.reached("block: counted", dryRun && !theirs.isEmpty());
    return Expected.ok(JsonObject.of("cancelled", theirs.size()));
  }

  /** In the service's order. It may give a freed unit to somebody else before it goes on. */
  private void cancel(List<ModelPurchase> theirs, String status, String reason) {
    List<ModelPurchase> left = new ArrayList<>(theirs);
    left.removeIf(each -> !each.is(status));
    while (!left.isEmpty()) {
      if (!sale.feed.nextServed().containsKey("turn") || !sale.queue.startTurn()) {
        ModelPurchase next = sale.feed.nextServedOf(left);
        left.remove(next);
        next.cancel("blocked", reason);
        sale.feed.reached("block: of a " + status + " purchase", true);
        sale.feed.reached("block: by an identity", !buyers.contains(next.customer().buyer()));
      }
    }
  }
}
