package dev.stockade.model;

import static dev.stockade.model.Generators.between;
import static dev.stockade.model.Generators.distinctLines;
import static dev.stockade.model.Generators.inOrder;
import static dev.stockade.model.Generators.joined;
import static dev.stockade.model.Generators.member;
import static dev.stockade.model.Generators.object;
import static dev.stockade.model.Generators.run;
import static dev.stockade.model.Generators.sometimes;
import static dev.stockade.model.Steps.FUTURE;
import static dev.stockade.model.Steps.PAST;
import static dev.stockade.model.Steps.REOPEN;
import static dev.stockade.model.Steps.age;
import static dev.stockade.model.Steps.key;
import static dev.stockade.model.Steps.own;
import static dev.stockade.model.Steps.restock;
import static net.jqwik.api.Arbitraries.frequency;
import static net.jqwik.api.Arbitraries.frequencyOf;
import static net.jqwik.api.Arbitraries.just;
import static net.jqwik.api.Combinators.combine;

import dev.stockade.model.Step.Proof;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;

/**
 * Draws the history of a drop: a crowd that joins a queue for too few units of items that use one
 * another, a draw, and all that can then free a unit or change a cart.
 */
final class DropSteps {
  private static final Step OPEN = new Step.Change(REOPEN);
  private static final JsonObject PAUSED = JsonObject.of("paused", true);
  private static final JsonObject SCHEDULED = JsonObject.of("opensAt", FUTURE);
  private static final JsonObject PRESALE = SCHEDULED.copy().put("presaleOpensAt", PAST);
  private static final JsonObject CLOSED = JsonObject.of("closesAt", PAST);
  private static final JsonArray A_SHOE = JsonArray.of(JsonObject.of("sku", "shoe"));
  private static final JsonArray AN_OUTFIT =
      JsonArray.of(JsonObject.of("sku", "shoe", "quantity", 2), JsonObject.of("sku", "帽子"));

  private DropSteps() {}

  static Arbitrary<List<Step>> histories() {
    Arbitrary<Step> early =
        frequencyOf(
            Tuple.of(8, buy(0.95, 0)),
            Tuple.of(3, buy(0.5, 1)),
            Tuple.of(2, newCart("waiting")),
            Tuple.of(2, newCart("held")),
            Tuple.of(1, on("waiting", "cancel")));
    Arbitrary<List<Step>> episode =
        frequencyOf(
            Tuple.of(40, inOrder(step())),
            Tuple.of(3, interruption()),
            Tuple.of(2, latePayment()),
            Tuple.of(2, paced()),
            Tuple.of(2, secondHelping()),
            Tuple.of(1, anotherQueue()));
    return joined(
        inOrder(definition().map(Step.Create::new)),
        run(inOrder(early), 0, 14),
        inOrder(just(OPEN)),
        run(episode, 0, 20),
        relay(),
        run(episode, 0, 20),
        inOrder(
            Arbitraries.of(REOPEN, PAUSED).map(Step.Change::new),
            Steps.burst(order(0.8, 0), true),
            just(OPEN),
            just(new Step.Audit()),
            just(new Step.Change(CLOSED)),
            just(new Step.Delete(false)),
            just(new Step.Delete(true))));
  }

  static Arbitrary<Step> step() {
    return frequencyOf(
        Tuple.of(30, buy(0.8, 0.1)),
        Tuple.of(8, newCart("waiting")),
        Tuple.of(4, age().map(age -> new Step.Shrink("waiting", age))),
        Tuple.of(2, age().map(age -> new Step.Shrink("held", age))),
        Tuple.of(6, newCart("held")),
        Tuple.of(4, on("waiting", "cancel")),
        Tuple.of(3, Arbitraries.of("confirm", "extend", "refund").flatMap(it -> on("waiting", it))),
        Tuple.of(7, on("held", "cancel")),
        Tuple.of(7, on("held", "confirm")),
        Tuple.of(3, on("held", "extend")),
        Tuple.of(7, on("confirmed", "refund")),
        Tuple.of(5, age().map(age -> new Step.Lapse("held", age))),
        Tuple.of(7, stockChange()),
        Tuple.of(5, settings().map(Step.Change::new)),
        Tuple.of(6, age().map(Step.BuyAgain::new)),
        Tuple.of(1, just(new Step.CreateAgain())),
        Tuple.of(2, Arbitraries.of(1, 100).map(DropSteps::listWaiting)),
        Tuple.of(10, Steps.step()));
  }

  /**
   * One pin goes from hand to hand, freed in another way each time. All join after the draw, so
   * that these cases are reached whatever the lots are.
   */
  private static Arbitrary<List<Step>> relay() {
    JsonObject pins = JsonObject.of("sku", "pin", "delta", 2, "create", true, "limitPerBuyer", 2);
    JsonObject unpaced = JsonObject.of("turnSeconds", 300, "maxHeld", null);
    Step confirm = act("held", 0, "confirm", JsonObject.of());
    Step lapse = new Step.Lapse("held", 0);
    Arbitrary<List<Step>> handOver =
        Arbitraries.of(
            List.of(
                act("held", 0, "extend", JsonObject.of("seconds", 100_000)), lapse, listWaiting(9)),
            List.of(lapse, new Step.Sweep()),
            List.of(lapse, act("held", 0, "confirm", JsonObject.of("reacquire", true))),
            List.of(confirm, act("confirmed", 0, "refund", JsonObject.of("restock", true))));
    return joined(
        just(
            List.of(
                new Step.Change(REOPEN.copy().put("queue", unpaced).putNull("limitPerBuyer")),
                new Step.ChangeStock(JsonObject.of("items", JsonArray.of(pins)), null),
                joinForPins("first", 2),
                joinForPins("second", 2),
                joinForPins("third", 1),
                joinForPins("fourth", 2),
                own(0, "change", JsonObject.of("items", lines("pin", 3)), null))),
        inOrder(
            Arbitraries.of(
                new Step.Shrink("waiting", 2),
                new Step.Shrink("held", 0),
                act("waiting", 1, "change", JsonObject.of("items", lines("pin", 2))))),
        run(handOver, 1, 2),
        Arbitraries.of(List.<Step>of(), lateAndEarly()));
  }

  /** The pins come back in a presale: their last holder may not pass the queue, but a fan may. */
  private static List<Step> lateAndEarly() {
    JsonObject order = JsonObject.of("buyer", "fan", "items", lines("pin", 1), "presale", true);
    return List.of(
        new Step.Change(PRESALE.copy().put("queue", JsonObject.of("turnSeconds", 0))),
        new Step.Lapse("held", 0),
        act("held", 0, "confirm", JsonObject.of("reacquire", true)),
        new Step.Buy(order, "fan"),
        own(0, "change", JsonObject.of("items", lines("pin", 2)), null),
        new Step.BuyAgain(0),
        own(0, "cancel", JsonObject.of(), null),
        OPEN);
  }

  private static Step joinForPins(String buyer, int quantity) {
    return new Step.Buy(
        JsonObject.of("buyer", buyer, "items", lines("pin", quantity), "wait", true), null);
  }

  /** Units come back while the sale is not open, and must wait for it. */
  private static Arbitrary<List<Step>> interruption() {
    return inOrder(
        Arbitraries.of(PAUSED, SCHEDULED, PRESALE, CLOSED).map(Step.Change::new),
        restocking(),
        on("held", "cancel"),
        buy(0.7, 0.5),
        step(),
        just(OPEN));
  }

  /** A hold lapses while others wait for its units, and then its payment arrives. */
  private static Arbitrary<List<Step>> latePayment() {
    Step reacquire = act("expired", 0, "confirm", JsonObject.of("reacquire", true));
    return inOrder(
        just(new Step.Lapse("held", 0)),
        Arbitraries.of(REOPEN, REOPEN, SCHEDULED, CLOSED).map(Step.Change::new),
        frequency(
            Tuple.of(3, act("held", 0, "confirm", JsonObject.of("reacquire", true))),
            Tuple.of(2, listWaiting(100)),
            Tuple.of(1, new Step.Sweep())),
        just(reacquire),
        just(OPEN));
  }

  /** With maxHeld reached, carts that fit stay waiting, and nobody else may have their units. */
  private static Arbitrary<List<Step>> paced() {
    return inOrder(
        between(1, 3).map(DropSteps::maxHeld),
        restocking(),
        buy(1, 0),
        buy(1, 0),
        buy(0, 0),
        newCart("held"),
        on("held", "confirm"),
        on("held", "confirm"),
        just(maxHeld(null)));
  }

  /** One buyer returns all that they bought, and asks again. */
  private static Arbitrary<List<Step>> secondHelping() {
    return combine(between(0, 99), restock())
        .as(
            (n, refund) -> {
              Step buy =
                  new Step.Buy(JsonObject.of("buyer", "b" + n, "items", lines("cap", 1)), null);
              JsonObject cap =
                  JsonObject.of("sku", "cap", "delta", 2, "create", true, "limitPerBuyer", 1);
              return List.of(
                  new Step.ChangeStock(JsonObject.of("items", JsonArray.of(cap)), null),
                  buy,
                  own(0, "confirm", JsonObject.of(), null),
                  own(0, "refund", refund, null),
                  buy);
            });
  }

  /** A queue can go only once it is empty, and the next one has a draw of its own. */
  private static Arbitrary<List<Step>> anotherQueue() {
    Arbitrary<Step> remove = just(new Step.Change(JsonObject.of("queue", null)));
    return joined(
        inOrder(remove),
        run(inOrder(on("waiting", "cancel")), 3, 8),
        inOrder(
            remove,
            age().map(Step.BuyAgain::new),
            object(member("queue", queue()), Arbitraries.of(PAUSED, REOPEN)).map(Step.Change::new),
            buy(1, 0),
            buy(1, 0),
            just(OPEN)));
  }

  static Arbitrary<JsonObject> definition() {
    Arbitrary<JsonArray> items =
        combine(
                item("shoe", null),
                item("帽子", null),
                item("laced shoe", A_SHOE),
                item("outfit", AN_OUTFIT))
            .as(JsonArray::of);
    return object(
        member("items", items),
        member("queue", queue()),
        frequency(
            Tuple.of(4, PRESALE),
            Tuple.of(2, SCHEDULED),
            Tuple.of(1, PAUSED),
            Tuple.of(1, JsonObject.of())),
        sometimes(0.4, "limitPerBuyer", between(2, 4)),
        sometimes(0.5, "limitCountsRefunded", just(true)),
        sometimes(0.2, "holdSeconds", just(400)));
  }

  private static Arbitrary<JsonObject> item(String sku, JsonArray uses) {
    return object(
        just(uses == null ? JsonObject.of("sku", sku) : JsonObject.of("sku", sku, "uses", uses)),
        member("stock", Arbitraries.of(1, 2, 4, 6)),
        sometimes(0.3, "limitPerBuyer", between(2, 3)));
  }

  private static Arbitrary<JsonObject> queue() {
    return object(
        sometimes(0.4, "turnSeconds", Arbitraries.of(0, 300, 300, 900)),
        sometimes(0.2, "maxHeld", between(1, 5)),
        sometimes(0.2, "title", just("Spring drop")),
        sometimes(0.2, "checkoutUrl", just("https://shop.example/checkout")));
  }

  private static Arbitrary<JsonObject> settings() {
    return frequencyOf(
        Tuple.of(3, member("queue", member("turnSeconds", Arbitraries.of(0, 300, 5_000, null)))),
        Tuple.of(2, member("queue", member("maxHeld", between(1, 5).injectNull(0.6)))),
        Tuple.of(1, member("queue", member("title", Arbitraries.of("Restock", null)))),
        Tuple.of(1, member("holdSeconds", Arbitraries.of(400, 600))),
        Tuple.of(1, just(REOPEN)));
  }

  private static Arbitrary<Step> stockChange() {
    JsonObject late = JsonObject.of("sku", "sock", "delta", 2, "create", true, "uses", A_SHOE);
    Arbitrary<JsonObject> line =
        object(member("sku", sku()), member("delta", Arbitraries.of(-1, 1, 1, 2, 3)));
    return frequencyOf(Tuple.of(8, distinctLines(line)), Tuple.of(1, just(JsonArray.of(late))))
        .map(lines -> new Step.ChangeStock(JsonObject.of("items", lines), null));
  }

  /** Several items at once, so that serving them one by one would break the order. */
  static Arbitrary<Step> restocking() {
    return between(1, 3)
        .map(
            delta ->
                Json.array(
                    Stream.of("outfit", "帽子", "laced shoe", "shoe")
                        .map(sku -> JsonObject.of("sku", sku, "delta", delta))))
        .map(lines -> new Step.ChangeStock(JsonObject.of("items", lines), null));
  }

  private static Arbitrary<Step> buy(double waits, double presale) {
    return combine(order(waits, presale), key()).as(Step.Buy::new);
  }

  static Arbitrary<JsonObject> order(double waits, double presale) {

    return object(
        member("buyer", buyer().injectNull(0.03)),
        member("items", cart()),
        sometimes(waits, "wait", just(true)),
        sometimes(presale, "presale", just(true)),
        sometimes(
            0.5, "identities", identity().list().ofMinSize(1).ofMaxSize(2).map(JsonArray::new)));
  }

  static Arbitrary<String> buyer() {
    return Arbitraries.of("ann", "Ann", "bob", "cy", "di", "ed", "flo", "gus", "hal", "zoë", "李");
  }

  // Three are one address, and one is also a buyer's name, which is another matter.
  private static Arbitrary<String> identity() {
    return Arbitraries.of(
        "email:Ann@Example.com",
        "email: ann@example.com",
        "email:ａnn@example.com",
        "card:1",
        "ann");
  }

  static Arbitrary<JsonArray> cart() {
    Arbitrary<JsonObject> line = object(member("sku", sku()), sometimes(0.3, "quantity", just(2)));
    return frequencyOf(Tuple.of(2, line.list().ofSize(1)), Tuple.of(1, line.list().ofSize(2)))
        .map(JsonArray::new);
  }

  private static Arbitrary<String> sku() {
    return Arbitraries.of("shoe", "shoe", "帽子", "帽子", "laced shoe", "laced shoe", "outfit");
  }

  private static Arbitrary<Step> newCart(String status) {
    return combine(age(), cart())
        .as((age, cart) -> act(status, age, "change", JsonObject.of("items", cart)));
  }

  private static Arbitrary<Step> on(String status, String action) {
    Arbitrary<JsonObject> body =
        switch (action) {
          case "extend" -> member("seconds", Arbitraries.of(700, 100_000));
          case "refund" -> restock();
          default -> just(JsonObject.of());
        };
    return combine(age(), body).as((age, sent) -> act(status, age, action, sent));
  }

  static Step act(String status, int age, String action, JsonObject body) {
    return new Step.Act(status, age, action, Proof.OWN_TOKEN, body, null);
  }

  private static Step maxHeld(Integer units) {
    return new Step.Change(JsonObject.of("queue", JsonObject.of("maxHeld", units)));
  }

  private static Step listWaiting(int limit) {
    return new Step.ListPurchases(JsonObject.of("status", "waiting"), limit);
  }

  static JsonArray lines(String sku, int quantity) {
    return JsonArray.of(JsonObject.of("sku", sku, "quantity", quantity));
  }
}
