package dev.stockade.store.purchase;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Action;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Refusal;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.Setup;
import dev.stockade.store.batch.Protocol;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Speaks to purchase/act.lua. */
final class ActProtocol implements Protocol<Step, Command.Acted> {
  private static final Script SCRIPT = Script.load("purchase/act");
  private static final int FIRST_ANSWER = 3;

  @Override
  public Script script() {
    return SCRIPT;
  }

  @Override
  public int weight(Step step) {
    return Protocol.weightOf(Cart.EMPTY, step.carts());
  }

  @Override
  public Consumer<Request> pack(List<Step> steps, Setup setup) {
    return request -> {
      steps.forEach(step -> request.arg(step.id()));
      steps.forEach(step -> request.arg(step.token()).arg(step.text()).arg(step.fields(setup)));
    };
  }

  @Override
  public Answers<Step, Command.Acted> read(Response reply, Setup setup) {
    Instant now = Refusals.time(reply.get(1));
    Iterator<Response> answers = reply.stream().skip(FIRST_ANSWER).toList().iterator();
    return step -> answers.hasNext() ? outcome(step, answers.next(), setup, now) : null;
  }

  private static @Nullable Outcome<Command.Acted> outcome(
      Step step, Response answer, Setup setup, Instant now) {
    Supplier<Found> found = () -> Found.read(step.id(), answer, setup, now);
    return switch (Found.wordOf(answer)) {
      case "found" ->
          Outcome.done(new Command.Acted(found.get().receipt(setup, List.of()), List.of()));
      case "already-refunded" ->
          Outcome.done(
              refundedAgain(
                  found.get().receipt(setup, List.of()),
                  (Action.Refund) requireNonNull(step.action())));
      case "needs-lot" -> {
        step.entersDrawAs(found.get().record());
        yield null;
      }
      case "searching" -> {
        step.goesOnWith(answer.get(1).toBytes());
        yield null;
      }
      case "refund-outdated" -> Outcome.refused(Refusal.refundOutdated(found.get().purchase()));
      case "partly-refunded" -> Outcome.refused(Refusal.partlyRefunded(found.get().purchase()));
      case "conflict" -> Outcome.refused(Refusal.because(found.get().purchase()));
      default ->
          Outcome.refused(
              Refusals.read(answer, setup.catalogue(), step.carts(), step.identities()));
    };
  }

  // Without a key this may be a plain retry, which must be answered as the first was.
  private static Command.Acted refundedAgain(Receipt receipt, Action.Refund refund) {
    Purchase purchase = receipt.purchase();
    if (refund.restock() && !purchase.restocked().equals(purchase.refunded())) {
      return new Command.Acted(
          receipt,
          List.of(
              "The purchase was already refunded, some of it without restock, so nothing was restocked."
                  + " To put those units on sale, POST their delta to /v1/sales/"
                  + purchase.sale()
                  + "/stock-changes."));
    }
    return new Command.Acted(
        receipt,
        refund.key() == null
            ? List.of()
            : List.of("The purchase was already refunded, so nothing changed."));
  }
}
