package dev.stockade.store;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.Action;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Refusal;
import dev.stockade.redis.Script;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Speaks to act.lua. */
final class ActProtocol implements Batcher.Protocol<ActProtocol.Step, Receipt> {
  private static final Script SCRIPT = Script.load("act");

  /**
   * One request, in the script's terms.
   *
   * @param request names a step that must not be applied twice, and is otherwise empty
   */
  record Step(
      String sale,
      String id,
      String action,
      String token,
      String text,
      long number,
      Cart cart,
      String request,
      String fingerprint) {

    static Step reading(Command.GetPurchase get) {
      return new Step(get.sale(), get.id(), "read", "", "", 0, Cart.EMPTY, "", "");
    }

    static Step of(Command.Act act) {
      if (act.action() instanceof Action.Confirm confirm) {
        return of(act, "confirm", confirm.paymentReference(), confirm.reacquire() ? 1 : 0);
      }
      if (act.action() instanceof Action.Cancel cancel) {
        return of(act, "cancel", cancel.reason(), 0);
      }
      if (act.action() instanceof Action.Extend extend) {
        return of(act, "extend", null, extend.seconds()).once(Ids.random(), Cart.EMPTY, "");
      }
      Action.Refund refund = (Action.Refund) act.action();
      Step step = of(act, "refund", refund.reason(), refund.restock() ? 1 : 0);
      if (refund.key() == null) {
        return step;
      }
      String fingerprint =
          Ids.fingerprint(
              Format.encode(refund.items().sorted()), Boolean.toString(refund.restock()));
      return step.once(
          Ids.fingerprint("refund", act.id(), refund.key()), refund.items(), fingerprint);
    }

    private static Step of(Command.Act act, String action, @Nullable String text, long number) {
      return new Step(
          act.sale(),
          act.id(),
          action,
          requireNonNullElse(act.token(), ""),
          requireNonNullElse(text, ""),
          number,
          Cart.EMPTY,
          "",
          "");
    }

    private Step once(String requestId, Cart items, String itsFingerprint) {
      return new Step(sale, id, action, token, text, number, items, requestId, itsFingerprint);
    }
  }

  @Override
  public Script script() {
    return SCRIPT;
  }

  @Override
  public int weight(Step step) {
    return Math.max(1, step.cart().lines().size());
  }

  @Override
  public void write(List<Step> steps, Request request) {
    for (Step step : steps) {
      request
          .arg(step.action())
          .arg(step.id())
          .arg(step.token())
          .arg(step.text())
          .arg(step.number());
      request.arg(Format.encode(step.cart())).arg(step.request()).arg(step.fingerprint());
    }
  }

  @Override
  public @Nullable Outcome<Receipt> read(Step step, Response reply, int index) {
    Response answer = reply.get(1 + index);
    if (answer.type() == ResponseType.BULK) {
      return Outcome.done(receipt(step, answer));
    }
    return switch (answer.get(0).toString()) {
      case "deferred" -> null;
      case "conflict" -> Outcome.refused(Refusal.because(receipt(step, answer.get(1)).purchase()));
      default -> Outcome.refused(Refusals.read(answer));
    };
  }

  private static Receipt receipt(Step step, Response record) {
    return Format.receipt(step.sale(), step.id(), record.toBytes()).asReplay();
  }
}
