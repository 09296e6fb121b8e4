package dev.stockade.http.purchase;

import dev.stockade.auth.Caller;
import dev.stockade.auth.Permission;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.http.route.ApiRequest;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.inventory.Action;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Receipt;
import dev.stockade.json.Fields;
import dev.stockade.json.PurchaseJson;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Buying, reading a purchase, and the actions on it. */
final class PurchaseOperations {
  /** An operation that is added here gets its route, and its action in a batch. */
  static final List<PurchaseOperation> ALL =
      List.of(
          new PurchaseOperation(
              "buy",
              "createPurchase",
              HttpMethod.POST,
              "",
              Permission.BUY,
              PurchaseOperations::buy),
          action("confirm", Permission.BUY, PurchaseRequests::confirm),
          action("cancel", Permission.AMEND, PurchaseRequests::cancel),
          action("extend", Permission.AMEND, PurchaseRequests::extend),
          action("refund", Permission.AMEND, PurchaseRequests::refund),
          action("change", Permission.BUY, PurchaseRequests::change),
          action("exchange", Permission.AMEND, PurchaseRequests::exchange),
          action("erase", Permission.MANAGE, PurchaseRequests::erase),
          new PurchaseOperation(
              "read",
              "getPurchase",
              HttpMethod.GET,
              "/:id",
              Permission.READ_ONE,
              PurchaseOperations::read));

  private PurchaseOperations() {}

  static String id(ApiRequest request) {
    return id(request.purchaseId());
  }

  // Redis says whether it is the sale or the purchase that is missing, and is spared long ids.
  static String id(String id) {
    return Ids.isWellFormed(id) ? id : "none";
  }

  static Reply withToken(ApiRequest request, int status, Receipt receipt) {
    return Reply.json(
        status, out -> PurchaseJson.writeWithToken(out, receipt, request.publicUrl()));
  }

  private static Future<Reply> buy(ApiRequest request) {
    Command.Buy buy =
        PurchaseRequests.buy(
            request.sale(), request.json(), request.idempotencyKey(), request.caller().actor());
    return request
        .ask(
            buy,
            receipt ->
                withToken(request, statusOfPurchase(receipt), receipt)
                    .with("Location", "/v1/sales/" + buy.sale() + "/purchases/" + buy.id()))
        .otherwise(
            cause ->
                cause instanceof OutcomeUnknownException unknown
                    ? Problems.outcomeUnknown(unknown, out -> out.text("id", buy.id()))
                    : Problems.of(cause));
  }

  private static Future<Reply> read(ApiRequest request) {
    return request.ask(
        new Command.GetPurchase(request.sale(), id(request)),
        receipt -> withoutToken(receipt, List.of()));
  }

  private static PurchaseOperation action(
      String name, Permission permission, BiFunction<Fields, ApiRequest, Action> parse) {
    return new PurchaseOperation(
        name,
        name + "Purchase",
        HttpMethod.POST,
        "/:id/" + name,
        permission,
        request -> {
          String sale = request.sale();
          Fields body = request.json();
          Action action = parse.apply(body, request);
          Caller caller = request.caller();
          return request.ask(
              new Command.Act(sale, id(request), token(body, caller), action, caller.actor()),
              acted -> withoutToken(acted.receipt(), acted.warnings()));
        });
  }

  private static @Nullable String token(Fields body, Caller caller) {
    if (!body.isTrue("force")) {
      return body.text("token");
    }
    caller.require(Permission.FORCE, "force");
    if (body.has("token")) {
      throw body.invalid("force", "stands in place of token: send one of the two");
    }
    return null;
  }

  private static int statusOfPurchase(Receipt receipt) {
    return receipt.place() != null ? 202 : receipt.isNew() ? 201 : 200;
  }

  private static Reply withoutToken(Receipt receipt, List<String> warnings) {
    return Reply.json(200, out -> PurchaseJson.writeWithoutToken(out.warnings(warnings), receipt));
  }
}
