package dev.stockade.model;

import io.vertx.core.json.JsonObject;
import java.util.List;

/**
 * One thing that happens to a sale. Purchases do not exist when steps are drawn, so a step picks
 * one by its age: 0 is the latest.
 */
sealed interface Step {
  /** What an action sends to prove its right. */
  enum Proof {
    OWN_TOKEN,
    OTHER_TOKEN,
    FORCE
  }

  record Create(JsonObject definition) implements Step {}

  /** Sends the latest definition again, with its items in another order. */
  record CreateAgain() implements Step {}

  record Read(List<String> skus) implements Step {}

  record ListSales() implements Step {}

  record Change(JsonObject changes) implements Step {}

  record ChangeStock(JsonObject change, String key) implements Step {}

  record Delete(boolean force) implements Step {}

  record Buy(JsonObject order, String key) implements Step {}

  /** Sends the request that made a purchase again, with its lines in another order. */
  record BuyAgain(int age) implements Step {}

  /** Chance decides the order in which these are taken, so they come last in a sale's history. */
  record BuyAtOnce(List<JsonObject> orders) implements Step {}

  record LookUp(int age) implements Step {}

  record LookUpById(int age) implements Step {}

  record Get(int age) implements Step {}

  /** Reads the status of a purchase's waiting page, if it has one. */
  record LookAtPage(int age) implements Step {}

  /** The holder of a ticket leaves the queue. The age counts only the purchases that wait. */
  record Leave(int age) implements Step {}

  record Block(JsonObject request, boolean dryRun) implements Step {}

  /** With a status, the age counts only the purchases that have it. */
  record Act(String status, int age, String action, Proof proof, JsonObject body, String key)
      implements Step {}

  /** Changes a cart to one with a unit less, which chance alone would seldom draw. */
  record Shrink(String status, int age) implements Step {}

  record ListPurchases(JsonObject filter, int limit) implements Step {}

  record Audit() implements Step {}

  /** A hold's deadline passes. */
  record Lapse(String status, int age) implements Step {}

  /** A hold's deadline passes, and its buyer orders the same again before the sweeper comes. */
  record LapseAndReorder(int age) implements Step {}

  /** The sweeper comes by. */
  record Sweep() implements Step {}
}
