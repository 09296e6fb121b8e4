package dev.stockade.model;

import static dev.stockade.model.Generators.between;
import static dev.stockade.model.Generators.distinctLines;
import static dev.stockade.model.Generators.inOrder;
import static dev.stockade.model.Generators.joined;
import static dev.stockade.model.Generators.member;
import static dev.stockade.model.Generators.object;
import static dev.stockade.model.Generators.run;
import static dev.stockade.model.Generators.sometimes;
import static net.jqwik.api.Arbitraries.frequency;
import static net.jqwik.api.Arbitraries.frequencyOf;
import static net.jqwik.api.Arbitraries.just;
import static net.jqwik.api.Combinators.combine;

import dev.stockade.model.Step.Proof;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;

/** Draws steps from few enough names and units that they keep running into one another. */
final class Steps {
  static final String PAST = "2020-01-01T08:00:00+08:00";
  static final String FUTURE = "2999-01-01T00:00:00Z";
  static final JsonObject REOPEN =
      JsonObject.of("paused", false, "opensAt", null, "closesAt", null);

  private Steps() {}

  /** One or two sales under the same id, one after the other. */
  static Arbitrary<List<Step>> histories() {
    return run(life(), 1, 2);
  }

  private static Arbitrary<List<Step>> life() {
    Arbitrary<List<Step>> episode =
        frequencyOf(
            Tuple.of(24, step().map(List::of)),
            Tuple.of(2, latePayment()),
            Tuple.of(1, lastUnit()),
            Tuple.of(1, returns()),
            Tuple.of(1, secondThoughts()),
            Tuple.of(1, repeatedDelivery()),
            Tuple.of(1, secondTry()));
    return joined(
        inOrder(definition().map(Step.Create::new)),
        run(episode, 0, 80),
        inOrder(
            just(new Step.Change(REOPEN)),
            burst(order(), false),
            just(new Step.Audit()),
            just(new Step.Delete(true)),
            step()));
  }

  /** Mostly newcomers who want one line, as in a real rush, with other orders among them. */
  static Arbitrary<Step> burst(Arbitrary<JsonObject> other, boolean wait) {
    Arbitrary<JsonObject> line =
        object(member("sku", Arbitraries.of("shoe", "帽子")), member("quantity", between(1, 2)));
    Arbitrary<JsonObject> plain =
        object(
            member("buyer", Arbitraries.strings().alpha().ofLength(2)),
            member("items", line.map(JsonArray::of)),
            just(wait ? JsonObject.of("wait", true) : JsonObject.of()));
    return frequencyOf(Tuple.of(3, plain), Tuple.of(1, other))
        .list()
        .ofSize(16)
        .map(Step.BuyAtOnce::new);
  }

  /** Chance alone would seldom let a hold lapse, change what it needs, and then ask for it back. */
  private static Arbitrary<List<Step>> latePayment() {
    Arbitrary<Step> meanwhile =
        frequencyOf(
            Tuple.of(3, purchase()),
            Tuple.of(1, just(new Step.Change(JsonObject.of("paused", true)))),
            Tuple.of(1, changes().map(Step.Change::new)));
    return inOrder(
        purchase(),
        just(new Step.Lapse(null, 0)),
        frequency(Tuple.of(8, new Step.Get(0)), Tuple.of(1, new Step.Sweep())),
        meanwhile,
        meanwhile,
        Arbitraries.of(0, 1, 2)
            .map(age -> own(age, "confirm", JsonObject.of("reacquire", true), null)),
        just(new Step.Change(REOPEN)));
  }

  /** A late payment for the only unit of its item, which another may have taken meanwhile. */
  private static Arbitrary<List<Step>> lastUnit() {
    JsonObject oneMore = JsonObject.of("sku", "boot", "delta", 1, "create", true);
    Arbitrary<Step> buy =
        buyer()
            .map(
                name ->
                    JsonObject.of(
                        "buyer", name, "items", JsonArray.of(JsonObject.of("sku", "boot"))))
            .map(order -> new Step.Buy(order, null));
    return inOrder(
        just(new Step.ChangeStock(JsonObject.of("items", JsonArray.of(oneMore)), null)),
        buy,
        just(new Step.Lapse(null, 0)),
        just(new Step.Get(0)),
        buy,
        Arbitraries.of(own(0, "confirm", JsonObject.of(), null), new Step.Get(0)),
        just(own(1, "confirm", JsonObject.of("reacquire", true), null)));
  }

  private static Arbitrary<List<Step>> repeatedDelivery() {
    Arbitrary<Step> delivery =
        stockChange().map(change -> new Step.ChangeStock(change, "delivery"));
    return inOrder(delivery, delivery);
  }

  private static Arbitrary<List<Step>> secondThoughts() {
    Arbitrary<Step> change = member("items", cart()).map(body -> own(0, "change", body, null));
    Arbitrary<Step> cancel = just(own(0, "cancel", JsonObject.of(), null));
    return inOrder(purchase(), change, change, cancel, cancel, change);
  }

  /** A buyer whose hold has just run out must not find it counted against a limit. */
  private static Arbitrary<List<Step>> secondTry() {
    JsonArray oneShoe = JsonArray.of(JsonObject.of("sku", "shoe"));
    return inOrder(
        just(new Step.Change(REOPEN.copy().put("limitPerBuyer", 1))),
        between(0, 99)
            .map(n -> new Step.Buy(JsonObject.of("buyer", "b" + n, "items", oneShoe), null)),
        just(new Step.LapseAndReorder(0)),
        just(new Step.Change(JsonObject.of("limitPerBuyer", null))));
  }

  private static Arbitrary<List<Step>> returns() {
    Arbitrary<Step> refund =
        combine(partialRefund(), Arbitraries.of("r1", "r2"))
            .as((body, key) -> own(0, "refund", body, key));
    Arbitrary<Step> whole = restock().map(body -> own(0, "refund", body, null));
    return inOrder(
        purchase(),
        just(own(0, "confirm", JsonObject.of(), null)),
        confirmation().map(body -> own(0, "confirm", body, null)),
        confirmation().map(body -> own(0, "confirm", body, null)),
        refund,
        refund,
        refund,
        whole,
        whole);
  }

  static Arbitrary<Step> step() {
    return frequencyOf(
        Tuple.of(1, definition().map(Step.Create::new)),
        Tuple.of(1, just(new Step.CreateAgain())),
        Tuple.of(1, sku().list().ofMaxSize(2).map(Step.Read::new)),
        Tuple.of(1, just(new Step.ListSales())),
        Tuple.of(10, changes().map(Step.Change::new)),
        Tuple.of(8, combine(stockChange(), key()).as(Step.ChangeStock::new)),
        Tuple.of(1, just(new Step.Delete(false))),
        Tuple.of(36, purchase()),
        Tuple.of(7, age().map(Step.BuyAgain::new)),
        Tuple.of(2, age().map(Step.LookUp::new)),
        Tuple.of(2, age().map(Step.Get::new)),
        Tuple.of(22, act("confirm", confirmation(), just(null))),
        Tuple.of(8, act("cancel", reason(), just(null))),
        Tuple.of(
            8,
            act("extend", member("seconds", Arbitraries.of(1, 700, 1_000, 100_000)), just(null))),
        Tuple.of(
            9, act("change", member("items", cart()), Arbitraries.of("c1", "c2").injectNull(0.5))),
        Tuple.of(7, act("refund", object(restock(), reason()), key())),
        Tuple.of(9, act("refund", partialRefund(), Arbitraries.of("r1", "r2", "r3"))),
        Tuple.of(4, combine(filter(), Arbitraries.of(1, 2, 100)).as(Step.ListPurchases::new)),
        Tuple.of(14, age().map(age -> new Step.Lapse(null, age))),
        Tuple.of(1, Arbitraries.of(new Step.Audit(), new Step.Sweep())));
  }

  private static Arbitrary<JsonObject> definition() {
    return object(
        member("items", combine(item("shoe"), item("帽子")).as(JsonArray::of)),
        sometimes(0.3, "limitPerBuyer", between(2, 6)),
        sometimes(0.3, "holdSeconds", Arbitraries.of(0, 300, 600)),
        sometimes(0.3, "maxHoldSeconds", Arbitraries.of(600, 900)));
  }

  private static Arbitrary<JsonObject> item(String sku) {
    return object(
        member("sku", just(sku)),
        member("stock", Arbitraries.of(2, 4, 8, 30, 1_000_000_000_000L)),
        sometimes(0.3, "limitPerBuyer", between(1, 4)));
  }

  private static Arbitrary<JsonObject> changes() {
    Arbitrary<JsonObject> itemLimit =
        object(member("sku", sku()), member("limitPerBuyer", limit()));
    Arbitrary<JsonObject> change =
        frequencyOf(
            Tuple.of(12, just(REOPEN)),
            Tuple.of(2, member("paused", Arbitraries.of(true, true, null))),
            Tuple.of(2, member("opensAt", Arbitraries.of(PAST, FUTURE))),
            Tuple.of(2, member("closesAt", Arbitraries.of(PAST, FUTURE))),
            Tuple.of(3, member("limitPerBuyer", limit())),
            Tuple.of(2, member("holdSeconds", Arbitraries.of(0, 300, 1_000, null))),
            Tuple.of(2, member("maxHoldSeconds", Arbitraries.of(300, 5_000, null))),
            Tuple.of(3, member("items", distinctLines(itemLimit))));
    return object(change, change);
  }

  private static Arbitrary<JsonObject> stockChange() {
    Arbitrary<JsonObject> creation =
        object(
            Arbitraries.of("create", "create", "createOnly").map(how -> JsonObject.of(how, true)),
            sometimes(0.4, "limitPerBuyer", between(1, 3)));
    Arbitrary<JsonObject> line =
        object(
            member("sku", Arbitraries.of("shoe", "帽子", "sock")),
            member("delta", Arbitraries.of(-4, -1, 0, 1, 3)),
            frequencyOf(Tuple.of(1, creation), Tuple.of(1, just(JsonObject.of()))));
    return object(member("items", distinctLines(line)), reason());
  }

  private static Arbitrary<Step> purchase() {
    return combine(order(), key()).as(Step.Buy::new);
  }

  private static Arbitrary<JsonObject> partialRefund() {
    return object(restock(), member("items", cart()));
  }

  static Step own(int age, String action, JsonObject body, String key) {
    return new Step.Act(null, age, action, Proof.OWN_TOKEN, body, key);
  }

  private static Arbitrary<JsonObject> order() {
    return object(
        sometimes(0.9, "buyer", buyer()),
        sometimes(0.5, "reference", reference()),
        sometimes(0.03, "wait", just(true)),
        member("items", cart()));
  }

  private static Arbitrary<JsonArray> cart() {
    Arbitrary<JsonObject> line =
        object(member("sku", sku()), sometimes(0.4, "quantity", between(1, 3)));
    return frequencyOf(
            Tuple.of(2, line.list().ofSize(1)), Tuple.of(1, line.list().ofMinSize(2).ofMaxSize(3)))
        .map(JsonArray::new);
  }

  static Arbitrary<Step> act(String action, Arbitrary<JsonObject> body, Arbitrary<String> key) {
    Arbitrary<Proof> proof =
        frequency(
            Tuple.of(12, Proof.OWN_TOKEN),
            Tuple.of(2, Proof.OTHER_TOKEN),
            Tuple.of(1, Proof.FORCE));
    return combine(age(), proof, body, key)
        .as((age, shown, sent, sentKey) -> new Step.Act(null, age, action, shown, sent, sentKey));
  }

  static Arbitrary<JsonObject> confirmation() {
    return object(
        sometimes(0.7, "paymentReference", payment()), sometimes(0.6, "reacquire", just(true)));
  }

  private static Arbitrary<JsonObject> filter() {
    return object(
        sometimes(
            0.4,
            "status",
            Arbitraries.of("waiting", "held", "confirmed", "cancelled", "expired", "refunded")),
        sometimes(0.3, "buyer", buyer()),
        sometimes(0.2, "reference", reference()),
        sometimes(0.3, "paymentReference", payment()));
  }

  private static Arbitrary<String> sku() {
    return frequency(Tuple.of(12, "shoe"), Tuple.of(6, "帽子"), Tuple.of(1, "sock"));
  }

  // One text ends another, and fields share texts, to catch a listing that merely searches.
  private static Arbitrary<String> buyer() {
    return Arbitraries.of("ann", "joann", "Ann", "17");
  }

  private static Arbitrary<String> reference() {
    return Arbitraries.of("ann", "cart-17");
  }

  private static Arbitrary<String> payment() {
    return Arbitraries.of("pay-17", "17");
  }

  static Arbitrary<String> key() {
    return Arbitraries.of("k1", "k2", "k3", "k4", "k5", "k6").injectNull(0.3);
  }

  static Arbitrary<Integer> age() {
    return Arbitraries.of(0, 0, 0, 1, 1, 2, 3, 6);
  }

  private static Arbitrary<Integer> limit() {
    return between(1, 5).injectNull(0.5);
  }

  private static Arbitrary<JsonObject> reason() {
    return sometimes(0.5, "reason", just("a \"reason\""));
  }

  static Arbitrary<JsonObject> restock() {
    return member("restock", Arbitraries.of(true, false));
  }
}
