package dev.stockade.http.purchase;

import dev.stockade.auth.Permission;
import dev.stockade.http.route.ApiRequest;
import dev.stockade.inventory.Action;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Odds;
import dev.stockade.inventory.Prefixes;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.inventory.Status;
import dev.stockade.json.CartJson;
import dev.stockade.json.Fields;
import dev.stockade.json.IdentityJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads requests about purchases into commands. */
final class PurchaseRequests {
  private static final List<String> OF_A_PURCHASE =
      List.of(
          "buyer", "items", "reference", "wait", "presale", "identities", "weight", "alternatives");

  private PurchaseRequests() {}

  static Command.Buy buy(String sale, Fields body, @Nullable String key, @Nullable String actor) {
    body.only(OF_A_PURCHASE);
    String buyer = body.optionalText("buyer");
    String reference = body.optionalText("reference");
    Cart cart = cart(body);
    Command.Terms terms =
        new Command.Terms(
            body.isTrue("wait"),
            body.isTrue("presale"),
            IdentityJson.read(sale, body, Limits.IDENTITIES),
            odds(body),
            false,
            actor);
    if (terms.mayWait() && cart.lines().size() > Limits.WAITING_CART_LINES) {
      throw body.invalid(
          "items", "must have at most " + Limits.WAITING_CART_LINES + " lines to wait");
    }
    return new Command.Buy(
        sale, Ids.purchase(sale, buyer, key), Ids.token(), buyer, reference, cart, terms);
  }

  static Action confirm(Fields body, ApiRequest request) {
    body.only("token", "force", "paymentReference", "reacquire", "identities");
    return new Action.Confirm(
        body.optionalText("paymentReference"),
        body.isTrue("reacquire"),
        IdentityJson.read(request.sale(), body, Limits.IDENTITIES));
  }

  static Action cancel(Fields body, ApiRequest request) {
    return new Action.Cancel(body.only("token", "force", "reason").optionalText("reason"));
  }

  static Action extend(Fields body, ApiRequest request) {
    return new Action.Extend(
        body.only("token", "force", "seconds", "identities")
            .number("seconds", 1, Limits.HOLD_SECONDS),
        IdentityJson.read(request.sale(), body, Limits.IDENTITIES),
        request.idempotencyKey());
  }

  static Action change(Fields body, ApiRequest request) {
    return new Action.Change(
        cart(body.only("token", "force", "items", "alternatives")),
        CartJson.readAlternatives(body),
        request.idempotencyKey());
  }

  static Action exchange(Fields body, ApiRequest request) {
    Cart cart = cart(body.only("token", "force", "items", "reason"));
    String key = request.idempotencyKey();
    if (key == null) {
      throw new InvalidInputException(
          "Idempotency-Key",
          "is required for an exchange, so that a late retry cannot undo a later one");
    }
    // Support may put a purchase right, but not give units away.
    boolean mayGrow = !body.isTrue("force") || request.caller().may(Permission.BUY);
    return new Action.Exchange(cart, mayGrow, body.optionalText("reason"), key);
  }

  static Action erase(Fields body, ApiRequest request) {
    if (!body.only("force").isTrue("force")) {
      throw body.invalid("force", "must be true, since an erasure cannot be undone");
    }
    return new Action.Erase();
  }

  static Action refund(Fields body, ApiRequest request) {
    body.only("token", "force", "restock", "items", "refundedBefore", "reason");
    String key = request.idempotencyKey();
    if (body.has("items") && key == null) {
      throw new InvalidInputException(
          "Idempotency-Key",
          "is required for a refund with items, so that a retry cannot refund twice");
    }
    return new Action.Refund(
        body.has("items") ? cart(body) : Cart.EMPTY,
        body.flag("restock"),
        body.optionalNumber("refundedBefore", 0, Limits.CART_LINES * Limits.QUANTITY),
        body.optionalText("reason"),
        key);
  }

  static Command.ListPurchases list(String sale, Fields query) {
    query.only("status", "buyer", "reference", "paymentReference", "q", "sku", "cursor", "limit");
    PurchaseFilter filter =
        new PurchaseFilter(
            query.optionalWord("status", Status.values(), Status::word),
            query.optionalText("buyer"),
            query.optionalText("reference"),
            query.optionalText("paymentReference"),
            query.optionalText("q"),
            query.optionalText("sku"));
    return new Command.ListPurchases(sale, filter, query.optionalText("cursor"), pageSize(query));
  }

  static Command.SearchPurchases search(Prefixes prefixes, Fields query) {
    query.only("q", "cursor", "limit");
    return new Command.SearchPurchases(
        prefixes, query.text("q"), query.optionalText("cursor"), pageSize(query));
  }

  private static int pageSize(Fields query) {
    return (int) query.number("limit", 1, Limits.PAGE_SIZE, Limits.DEFAULT_PAGE_SIZE);
  }

  private static Cart cart(Fields body) {
    return CartJson.read(body, "items", Limits.CART_LINES);
  }

  private static Odds odds(Fields body) {
    if (!body.has("weight") && !body.hasElements("alternatives")) {
      return Odds.PLAIN;
    }
    if (!body.isTrue("wait")) {
      throw body.invalid(body.has("weight") ? "weight" : "alternatives", "goes only with wait");
    }
    return new Odds(
        (int) body.number("weight", 1, Limits.WEIGHT, 1), CartJson.readAlternatives(body), null);
  }
}
