package dev.stockade.http.purchase;

import dev.stockade.http.json.Fields;
import dev.stockade.http.route.Exchange;
import dev.stockade.inventory.Action;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.inventory.Status;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads requests about purchases into commands. */
final class PurchaseRequests {
  private PurchaseRequests() {}

  static Command.Buy buy(String sale, Fields body, @Nullable String key) {
    body.only("buyer", "items", "reference");
    String buyer = body.optionalText("buyer");
    return new Command.Buy(
        sale,
        Ids.purchase(sale, buyer, key),
        Ids.token(),
        buyer,
        body.optionalText("reference"),
        cart(body));
  }

  static Action confirm(Fields body, Exchange exchange) {
    body.only("token", "force", "paymentReference", "reacquire");
    return new Action.Confirm(body.optionalText("paymentReference"), body.isTrue("reacquire"));
  }

  static Action cancel(Fields body, Exchange exchange) {
    return new Action.Cancel(body.only("token", "force", "reason").optionalText("reason"));
  }

  static Action extend(Fields body, Exchange exchange) {
    return new Action.Extend(
        body.only("token", "force", "seconds").number("seconds", 1, Limits.HOLD_SECONDS));
  }

  static Action refund(Fields body, Exchange exchange) {
    body.only("token", "force", "restock", "items", "reason");
    String key = exchange.idempotencyKey();
    if (body.has("items") && key == null) {
      throw new InvalidInputException(
          "Idempotency-Key",
          "is required for a refund with items, so that a retry cannot refund twice");
    }
    return new Action.Refund(
        body.has("items") ? cart(body) : Cart.EMPTY,
        body.flag("restock"),
        body.optionalText("reason"),
        key);
  }

  static Command.ListPurchases list(String sale, Fields query) {
    query.only("status", "buyer", "reference", "paymentReference", "cursor", "limit");
    PurchaseFilter filter =
        new PurchaseFilter(
            status(query),
            query.optionalText("buyer"),
            query.optionalText("reference"),
            query.optionalText("paymentReference"));
    return new Command.ListPurchases(
        sale,
        filter,
        query.optionalText("cursor"),
        (int) query.number("limit", 1, Limits.PAGE_SIZE, Limits.DEFAULT_PAGE_SIZE));
  }

  private static Cart cart(Fields body) {
    return Cart.merging(
        body.objects(
            "items",
            Limits.CART_LINES,
            line ->
                new Cart.Line(
                    line.only("sku", "quantity").text("sku"),
                    line.number("quantity", 1, Limits.QUANTITY, 1))));
  }

  private static @Nullable Status status(Fields query) {
    String word = query.optionalText("status");
    if (word == null) {
      return null;
    }
    return Arrays.stream(Status.values())
        .filter(status -> status.word().equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                query.invalid("status", "must be held, confirmed, cancelled, expired or refunded"));
  }
}
