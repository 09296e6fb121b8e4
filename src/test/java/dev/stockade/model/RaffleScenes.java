package dev.stockade.model;

import static dev.stockade.model.DropSteps.lines;
import static dev.stockade.model.RaffleSteps.erase;
import static dev.stockade.model.RaffleSteps.item;
import static dev.stockade.model.RaffleSteps.queue;
import static dev.stockade.model.Steps.FUTURE;
import static dev.stockade.model.Steps.PAST;
import static dev.stockade.model.Steps.REOPEN;
import static dev.stockade.model.Steps.own;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/**
 * Fixed runs of steps, for cases that chance would seldom reach. Each has items and buyers of its
 * own, and is played in the middle of a random history. The model says what must come of them.
 */
final class RaffleScenes {
  private static final Step OPEN = new Step.Change(REOPEN);
  private static final Step POSTPONE = new Step.Change(JsonObject.of("opensAt", FUTURE));

  private RaffleScenes() {}

  static Arbitrary<List<Step>> any() {
    JsonObject queue =
        JsonObject.of("turnSeconds", 300, "maxHeld", null, "joinClosesAt", null, "endsAt", null);
    JsonObject plainRules =
        REOPEN.copy().put("queue", queue).putNull("limitPerBuyer").put("holdSeconds", 600);
    JsonArray items =
        Json.array(
            Stream.of("red", "blue")
                .map(sku -> JsonObject.of("sku", sku, "delta", 2, "create", true)));
    return Generators.joined(
        Arbitraries.just(
            List.of(
                new Step.Change(plainRules),
                new Step.ChangeStock(JsonObject.of("items", items), null))),
        Arbitraries.of(cards(), exchanges(), erasures(), secondDraw()));
  }

  /** Cards that are known only at payment meet a limit, a block, and the most of five. */
  private static List<Step> cards() {
    return List.of(
        item("red", "limitPerBuyer", 1),
        buy("pia", "red", 1),
        withCards(0, "confirm", "a"),
        withCards(0, "confirm", "A", "b"),
        buy("quin", "red", 1),
        withCards(0, "extend", "c", "b"),
        withCards(0, "confirm", "a"),
        block("identities", "z"),
        withCards(0, "extend", "z"),
        withCards(0, "confirm", "z"),
        withCards(0, "extend", "c", "d", "e"),
        withCards(0, "extend", "f", "g", "h"),
        new Step.BuyAgain(0),
        new Step.Buy(
            order("quin", "red", 1).put("identities", JsonArray.of("c", "d", "e")), "scene"),
        new Step.Lapse(null, 0),
        withCards(0, "confirm", "b"),
        item("red", "paused", true),
        withCards(0, "confirm", "f"),
        item("red", "paused", false),
        block("identities", "d"),
        withCards(0, "confirm", "f"));
  }

  private static List<Step> exchanges() {
    JsonObject oneBlue = JsonObject.of("restock", true, "items", lines("blue", 1));
    return List.of(
        buy("pia", "red", 2),
        exchange(0, "blue", 1, "x0"),
        confirm(0),
        join("quin", "red", 1),
        exchange(1, "blue", 3, "x1"),
        exchange(1, "blue", 2, "x1"),
        exchange(1, "red", 1, "x1"),
        item("red", "paused", true),
        exchange(1, "red", 1, "x2"),
        own(0, "change", JsonObject.of("items", lines("red", 2)), null),
        queue("maxHeld", 1),
        join("rex", "red", 1),
        item("red", "paused", false),
        exchange(2, "red", 1, "x2"),
        new Step.Change(JsonObject.of("closesAt", PAST)),
        exchange(2, "red", 1, "x2"),
        OPEN,
        queue("maxHeld", null),
        block("buyers", "pia"),
        exchange(2, "blue", 1, "x3"),
        buy("sue", "blue", 2),
        confirm(0),
        own(0, "refund", oneBlue, "r"),
        exchange(0, "blue", 1, "x4"));
  }

  /** An erased purchase frees its limit, and never takes text or units again. */
  private static List<Step> erasures() {
    JsonObject paid = JsonObject.of("paymentReference", "pay-9", "identities", JsonArray.of("a"));
    return List.of(
        item("red", "limitPerBuyer", 1),
        POSTPONE,
        join("pia", "red", 1),
        erase(null, 0),
        OPEN,
        erase(null, 0),
        own(0, "confirm", paid, null),
        erase(null, 0),
        new Step.Audit(),
        own(0, "confirm", paid, null),
        new Step.BuyAgain(0),
        new Step.LookUpById(0),
        new Step.LookAtPage(0),
        exchange(0, "blue", 1, "x"),
        new Step.Buy(order("pia", "red", 1).put("identities", JsonArray.of("a")), null),
        own(1, "refund", JsonObject.of("restock", true, "reason", "for Pia"), null),
        new Step.Lapse(null, 0),
        erase(null, 0),
        withCards(0, "confirm", "a"),
        own(0, "cancel", JsonObject.of("reason", "for Pia"), null));
  }

  /** One waiter shrinks under a lowered limit and stays in front. Another grows, and is drawn. */
  private static List<Step> secondDraw() {
    JsonObject either = order("rex", "red", 3).put("wait", true);
    return List.of(
        join("pia", "red", 4),
        join("quin", "red", 3),
        new Step.Change(JsonObject.of("limitPerBuyer", 2)),
        own(1, "change", JsonObject.of("items", lines("red", 3)), null),
        new Step.Change(JsonObject.of("limitPerBuyer", 4, "opensAt", FUTURE)),
        own(0, "change", JsonObject.of("items", lines("red", 4)), null),
        new Step.Buy(either.put("alternatives", JsonArray.of(lines("blue", 4))), null),
        new Step.Buy(order("rex", "blue", 1).put("wait", true), null),
        new Step.LookAtPage(1),
        new Step.LookAtPage(2),
        OPEN,
        queue("joinClosesAt", PAST),
        own(2, "change", JsonObject.of("items", lines("red", 4)), null),
        queue("joinClosesAt", null),
        new Step.Leave(1),
        erase(null, 1),
        new Step.Audit());
  }

  private static JsonObject order(String buyer, String sku, int quantity) {
    return JsonObject.of(
        "buyer", buyer, "items", lines(sku, quantity), "reference", "for " + buyer);
  }

  private static Step buy(String buyer, String sku, int quantity) {
    return new Step.Buy(order(buyer, sku, quantity), "scene");
  }

  private static Step join(String buyer, String sku, int quantity) {
    return new Step.Buy(order(buyer, sku, quantity).put("wait", true), "scene");
  }

  private static Step confirm(int age) {
    return own(age, "confirm", JsonObject.of(), null);
  }

  private static Step withCards(int age, String action, String... cards) {
    JsonObject body = JsonObject.of("identities", new JsonArray(List.of(cards)));
    return own(
        age,
        action,
        action.equals("extend") ? body.put("seconds", 1) : body.put("reacquire", true),
        null);
  }

  private static Step exchange(int age, String sku, int quantity, String key) {
    return own(age, "exchange", JsonObject.of("items", lines(sku, quantity)), key);
  }

  private static Step block(String kind, String name) {
    return new Step.Block(JsonObject.of(kind, JsonArray.of(name)), false);
  }
}
