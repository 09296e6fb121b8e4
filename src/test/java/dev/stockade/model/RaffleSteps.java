package dev.stockade.model;

import static dev.stockade.model.DropSteps.act;
import static dev.stockade.model.DropSteps.cart;
import static dev.stockade.model.DropSteps.lines;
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
import static net.jqwik.api.Arbitraries.frequencyOf;
import static net.jqwik.api.Arbitraries.just;
import static net.jqwik.api.Combinators.combine;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;

/**
 * Draws the history of a raffle: entries with weights and alternatives, blocks, several draws and
 * ends, items that are paused, and what happens to purchases after they are paid for.
 */
final class RaffleSteps {
  private static final Step OPEN = new Step.Change(REOPEN);
  private static final Step POSTPONE = new Step.Change(JsonObject.of("opensAt", FUTURE));
  private static final Step CLOSE = new Step.Change(JsonObject.of("closesAt", PAST));
  private static final Step END = queue("endsAt", PAST);
  private static final JsonObject JOINABLE = JsonObject.of("joinClosesAt", null, "endsAt", null);
  private static final Step REOPEN_JOINING = new Step.Change(JsonObject.of("queue", JOINABLE));

  private RaffleSteps() {}

  static Arbitrary<List<Step>> histories() {
    Arbitrary<List<Step>> episode =
        frequencyOf(
            Tuple.of(30, inOrder(step())),
            Tuple.of(2, anotherOpening()),
            Tuple.of(2, ending()),
            Tuple.of(2, pausedItem()),
            Tuple.of(2, blockedForAWhile()));
    return joined(
        inOrder(definition().map(Step.Create::new), just(new Step.CreateAgain())),
        run(inOrder(order(0.9, 0.15)), 4, 10),
        inOrder(just(queue("joinClosesAt", PAST)), order(1, 0), newCarts(), block(), just(OPEN)),
        inOrder(newCarts(), just(REOPEN_JOINING)),
        run(episode, 4, 14),
        RaffleScenes.any(),
        run(episode, 4, 14),
        inOrder(
            just(new Step.Change(REOPEN.copy().put("queue", JOINABLE))),
            Steps.burst(orderBody(0.9, 0), true),
            just(CLOSE),
            just(new Step.Delete(false)),
            just(END),
            just(new Step.Audit()),
            just(new Step.Delete(true))));
  }

  private static Arbitrary<Step> step() {
    Arbitrary<String> status =
        Arbitraries.of("confirmed", "cancelled", "expired", "held", "waiting");
    return frequencyOf(
        Tuple.of(24, order(0.8, 0.1)),
        Tuple.of(10, newCarts()),
        Tuple.of(10, identify("held", "confirm")),
        Tuple.of(6, identify("held", "extend")),
        Tuple.of(3, identify("confirmed", "confirm")),
        Tuple.of(3, identify("expired", "confirm")),
        Tuple.of(10, exchange(just("confirmed"))),
        Tuple.of(2, exchange(status)),
        Tuple.of(7, combine(status, age()).as(RaffleSteps::erase)),
        Tuple.of(3, age().map(Step.Leave::new)),
        Tuple.of(5, age().map(Step.LookAtPage::new)),
        Tuple.of(4, block()),
        Tuple.of(5, itemChanges()),
        Tuple.of(2, newItem()),
        Tuple.of(2, sku().list().ofSize(1).map(Step.Read::new)),
        Tuple.of(2, sku().map(sku -> new Step.ListPurchases(JsonObject.of("sku", sku), 100))),
        Tuple.of(2, age().map(Step.LookUpById::new)),
        Tuple.of(30, DropSteps.step()));
  }

  /** Those who wait stay in front of a second draw, unless their carts grow. */
  private static Arbitrary<List<Step>> anotherOpening() {
    Step later = new Step.Change(JsonObject.of("opensAt", "2998-01-01T00:00:00Z"));
    return joined(
        inOrder(just(POSTPONE), newCarts()),
        run(inOrder(order(1, 0)), 2, 4),
        inOrder(
            Arbitraries.of(later, new Step.LookAtPage(0), new Step.Leave(0)),
            DropSteps.restocking(),
            just(OPEN)));
  }

  private static Arbitrary<List<Step>> ending() {
    return inOrder(
        Arbitraries.of(OPEN, POSTPONE, queue("maxHeld", 1)),
        DropSteps.restocking(),
        order(1, 0),
        just(END),
        just(OPEN),
        order(0.5, 0),
        age().map(Step.LookAtPage::new),
        just(new Step.Change(JsonObject.of("queue", JOINABLE.copy().putNull("maxHeld")))));
  }

  private static Arbitrary<List<Step>> pausedItem() {
    return Arbitraries.of("shoe", "帽子", "laced shoe")
        .flatMap(
            sku ->
                inOrder(
                    just(item(sku, "paused", true)),
                    DropSteps.restocking(),
                    order(0.6, 0),
                    step(),
                    just(item(sku, "paused", null))));
  }

  private static Arbitrary<List<Step>> blockedForAWhile() {
    return blocked()
        .flatMap(
            who ->
                inOrder(
                    just(new Step.Block(who, true)),
                    just(new Step.Block(who.copy().put("reason", "a bot"), false)),
                    order(0.8, 0),
                    step(),
                    just(new Step.Block(who.copy().put("blocked", false), false))));
  }

  private static Arbitrary<JsonObject> definition() {
    JsonObject floor = JsonObject.of("sku", "floor", "stock", 3, "capacityOnly", true);
    JsonObject seat =
        JsonObject.of("sku", "seat", "stock", 5, "uses", lines("floor", 1), "name", "Row «A»");
    return DropSteps.definition()
        .map(
            sale ->
                sale.copy().put("items", sale.getJsonArray("items").copy().add(floor).add(seat)));
  }

  private static Arbitrary<Step> order(double waits, double presale) {
    return combine(orderBody(waits, presale), key()).as(Step.Buy::new);
  }

  private static Arbitrary<JsonObject> orderBody(double waits, double presale) {
    Arbitrary<JsonObject> odds =
        object(
            sometimes(0.4, "weight", Arbitraries.of(1, 2, 20)),
            sometimes(0.6, "alternatives", alternatives()));
    return combine(DropSteps.order(waits, presale), sometimes(0.25, "items", anyCart()), odds)
        .as(
            (order, items, more) ->
                order
                    .copy()
                    .mergeIn(items)
                    .mergeIn(order.containsKey("wait") ? more : JsonObject.of()));
  }

  private static Arbitrary<JsonArray> alternatives() {
    return anyCart().list().ofMinSize(1).ofMaxSize(3).map(JsonArray::new);
  }

  private static Arbitrary<JsonArray> anyCart() {
    return frequencyOf(
        Tuple.of(30, cart()),
        Tuple.of(9, between(1, 2).map(seats -> lines("seat", seats))),
        Tuple.of(1, just(lines("floor", 1))));
  }

  private static Arbitrary<Step> newCarts() {
    return combine(
            Arbitraries.of("waiting", "waiting", "waiting", "held"),
            age(),
            object(member("items", anyCart()), sometimes(0.5, "alternatives", alternatives())))
        .as((status, age, body) -> act(status, age, "change", body));
  }

  private static Arbitrary<Step> identify(String status, String action) {
    JsonObject rest =
        action.equals("extend") ? JsonObject.of("seconds", 1) : JsonObject.of("reacquire", true);
    return combine(age(), sometimes(0.7, "identities", identities()))
        .as((age, body) -> act(status, age, action, body.copy().mergeIn(rest)));
  }

  private static Arbitrary<JsonArray> identities() {
    return Arbitraries.of("card:1", "CARD:\u200b1", "card:2", "card:3", "email:ann@example.com")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(JsonArray::new);
  }

  private static Arbitrary<Step> exchange(Arbitrary<String> status) {
    Arbitrary<JsonObject> body =
        object(member("items", anyCart()), sometimes(0.5, "reason", just("too small")));
    return combine(status, age(), Arbitraries.of(Step.Proof.class), body, between(1, 4))
        .as(
            (is, age, proof, sent, key) ->
                new Step.Act(is, age, "exchange", proof, sent, "x" + key));
  }

  static Step erase(String status, int age) {
    return new Step.Act(status, age, "erase", Step.Proof.FORCE, JsonObject.of(), null);
  }

  private static Arbitrary<Step> block() {
    return combine(blocked(), sometimes(0.5, "blocked", Arbitraries.of(true, false, false)))
        .as((who, how) -> new Step.Block(who.copy().mergeIn(how), false));
  }

  private static Arbitrary<JsonObject> blocked() {
    Arbitrary<JsonArray> buyers = DropSteps.buyer().list().ofSize(2).map(JsonArray::new);
    return object(member("buyers", buyers), sometimes(0.4, "identities", identities()));
  }

  private static Arbitrary<Step> itemChanges() {
    Arbitrary<JsonObject> field =
        frequencyOf(
            Tuple.of(2, member("name", Arbitraries.of("Red", "紅", null))),
            Tuple.of(2, member("paused", Arbitraries.of(true, false, false))),
            Tuple.of(1, member("capacityOnly", Arbitraries.of(true, false, false))),
            Tuple.of(1, member("limitPerBuyer", between(1, 3).injectNull(0.5))));
    return member("items", distinctLines(object(member("sku", sku()), field, field)))
        .map(Step.Change::new);
  }

  private static Arbitrary<Step> newItem() {
    return object(
            just(JsonObject.of("sku", "sock", "delta", 2, "create", true)),
            sometimes(0.5, "name", just("A sock")),
            sometimes(0.4, "paused", just(true)),
            sometimes(0.3, "capacityOnly", just(true)),
            sometimes(0.5, "uses", just(lines("floor", 1))))
        .map(line -> new Step.ChangeStock(JsonObject.of("items", JsonArray.of(line)), null));
  }

  private static Arbitrary<String> sku() {
    return Arbitraries.of("shoe", "帽子", "laced shoe", "outfit", "floor", "seat");
  }

  static Step item(String sku, String field, Object value) {
    return new Step.Change(
        JsonObject.of("items", JsonArray.of(JsonObject.of("sku", sku, field, value))));
  }

  static Step queue(String field, Object value) {
    return new Step.Change(JsonObject.of("queue", JsonObject.of(field, value)));
  }
}
