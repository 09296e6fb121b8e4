package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One hold of an item's only unit, and a shop that handles its payments one request at a time. */
final class PaymentStory {
  /** The recipe of docs/checkout.md, and four that are tempting. */
  enum Recipe {
    DOCUMENTED,
    CANCEL_WHEN_A_PAYMENT_FAILS,
    GIVE_BACK_WITHOUT_CANCELLING,
    KEEP_WHENEVER_IT_IS_CONFIRMED,
    OVERLOOK_ERASURE
  }

  /** Each takes its steps in order, and may be overtaken between any two. */
  enum Actor {
    FIRST_PAYMENT,
    FIRST_PAYMENT_AGAIN,
    SECOND_PAYMENT,
    FAILED_PAYMENT,
    /** The hold runs out, a rival takes the unit if it is free, and the rival gives it back. */
    TIME,
    /** Staff erase the purchase, unless it is held then. */
    ERASURE
  }

  private enum Progress {
    NOT_BEGUN,
    CONFIRM_REFUSED,
    KEPT,
    GIVEN_BACK,
    DEADLINE_PASSED,
    RIVAL_HOLDS,
    OVER
  }

  private final SaleApi sale;
  private final String cart;
  private final Recipe recipe;
  private final Answer hold;
  private final Map<Actor, Progress> progress = new EnumMap<>(Actor.class);
  private Answer rival;
  // Remembered, because an erased purchase forgets it.
  private String paidWith;
  private boolean erased;
  private boolean anyPaymentCame;
  private boolean paidWhileTheUnitWasThere;

  PaymentStory(SaleApi sale, String sku, Recipe recipe, Set<Actor> cast) {
    this.sale = sale;
    this.cart = "{'items':[{'sku':'" + sku + "'}]}";
    this.recipe = recipe;
    this.hold = sale.buy(cart).expect("201");
    List.of(Actor.values())
        .forEach(
            actor ->
                progress.put(actor, cast.contains(actor) ? Progress.NOT_BEGUN : Progress.OVER));
  }

  List<Actor> unfinished() {
    List<Progress> ends = List.of(Progress.KEPT, Progress.GIVEN_BACK, Progress.OVER);
    return progress.keySet().stream().filter(actor -> !ends.contains(progress.get(actor))).toList();
  }

  void step(Actor actor) {
    Progress next =
        switch (actor) {
          case FIRST_PAYMENT, FIRST_PAYMENT_AGAIN, SECOND_PAYMENT ->
              progress.get(actor) == Progress.NOT_BEGUN
                  ? confirm(payment(actor))
                  : cancel(payment(actor));
          case FAILED_PAYMENT -> fail();
          case TIME -> letTimePass();
          case ERASURE -> erase();
        };
    progress.put(actor, next);
  }

  /** Asserts that nobody is wronged, and returns everything on which the rest of it depends. */
  List<Object> judge() {
    Answer purchase = sale.read(hold).expect("200");
    paidWith = erased ? paidWith : purchase.text("paymentReference");
    progress.forEach(
        (actor, verdict) -> {
          if (verdict == Progress.KEPT) {
            assertThat(paidWith).as("charged for nothing").isEqualTo(payment(actor));
          } else if (verdict == Progress.GIVEN_BACK) {
            assertThat(paidWith).as("goods for free").isNotEqualTo(payment(actor));
          }
        });
    if (paidWhileTheUnitWasThere || paidWith != null) {
      assertThat(purchase.text("status")).as("goods lost").isEqualTo("confirmed");
    }
    List<Object> state = new ArrayList<>(progress.values());
    state.add(purchase.text("status"));
    state.add(paidWith);
    state.add(erased);
    state.add(paidWhileTheUnitWasThere);
    return state;
  }

  private static String payment(Actor actor) {
    return actor == Actor.SECOND_PAYMENT ? "pay-2" : "pay-1";
  }

  private Progress confirm(String payment) {
    if (!anyPaymentCame) {
      anyPaymentCame = true;
      paidWhileTheUnitWasThere = !erased && progress.get(Actor.TIME) != Progress.RIVAL_HOLDS;
    }
    Answer answer =
        sale.act("confirm", hold, "'reacquire':true,'paymentReference':'" + payment + "'");
    if (answer.status() != 409) {
      return verdict(answer.expect("200").json(), payment);
    }
    return recipe == Recipe.GIVE_BACK_WITHOUT_CANCELLING
        ? Progress.GIVEN_BACK
        : Progress.CONFIRM_REFUSED;
  }

  private Progress cancel(String payment) {
    Answer answer = sale.act("cancel", hold);
    return verdict(
        answer.status() == 200 ? answer.json() : answer.json().getJsonObject("purchase"), payment);
  }

  private Progress verdict(JsonObject purchase, String payment) {
    boolean forgotItsPayment =
        purchase.containsKey("erased") && purchase.getString("confirmedAt") != null;
    if (forgotItsPayment && recipe != Recipe.OVERLOOK_ERASURE) {
      return Progress.OVER;
    }
    boolean keep =
        recipe == Recipe.KEEP_WHENEVER_IT_IS_CONFIRMED
            ? purchase.getString("status").equals("confirmed")
            : payment.equals(purchase.getString("paymentReference"));
    return keep ? Progress.KEPT : Progress.GIVEN_BACK;
  }

  private Progress erase() {
    paidWith = sale.read(hold).text("paymentReference");
    String path = sale.path() + "/purchases/" + hold.text("id") + "/erase";
    erased = sale.api().post(path, "{'force':true}").status() == 200;
    return Progress.OVER;
  }

  private Progress fail() {
    if (recipe == Recipe.CANCEL_WHEN_A_PAYMENT_FAILS) {
      sale.act("cancel", hold);
    }
    return Progress.OVER;
  }

  private Progress letTimePass() {
    switch (progress.get(Actor.TIME)) {
      case NOT_BEGUN -> {
        if (sale.read(hold).text("status").equals("held")) {
          new Tampering(sale.id()).makeOverdue(List.of(hold.text("id")));
          assertThat(sale.read(hold).text("status")).isEqualTo("expired");
        }
        return Progress.DEADLINE_PASSED;
      }
      case DEADLINE_PASSED -> {
        rival = sale.buy(cart);
        return rival.status() == 201 ? Progress.RIVAL_HOLDS : Progress.OVER;
      }
      default -> {
        sale.act("cancel", rival).expect("200");
        return Progress.OVER;
      }
    }
  }
}
