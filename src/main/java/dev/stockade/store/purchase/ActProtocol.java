package dev.stockade.store.purchase;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Action;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Refusal;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.batch.Protocol;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.NamedFields;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Speaks to purchase/act.lua. */
final class ActProtocol implements Protocol<ActProtocol.Step, Command.Acted> {
  private static final Script SCRIPT = Script.load("purchase/act");
  private static final int FIRST_ANSWER = 2;

  /** One request, with its record already encoded. It has no action if it only reads. */
  record Step(String sale, String id, @Nullable Action action, String record) {
    static Step reading(String sale, String id) {
      return new Step(sale, id, null, new NamedFields().text("id", id).encoded());
    }

    static Step of(Command.Act act) {
      NamedFields fields =
          new NamedFields()
              .text("id", act.id())
              .text("action", act.action().kind().word())
              .text("token", act.token())
              .text("actor", act.actor());
      return new Step(act.sale(), act.id(), act.action(), withOwnFields(fields, act).encoded());
    }

    @Override
    public String toString() {
      return "A step on " + id; // The record has the token.
    }
  }

  private static NamedFields withOwnFields(NamedFields fields, Command.Act act) {
    Action action = act.action();
    return switch (action.kind()) {
      case CONFIRM -> {
        Action.Confirm confirm = (Action.Confirm) action;
        yield fields
            .text("paymentReference", confirm.paymentReference())
            .flag("reacquire", confirm.reacquire());
      }
      case CANCEL -> fields.text("reason", ((Action.Cancel) action).reason());
      case EXTEND -> {
        Action.Extend extend = (Action.Extend) action;
        // A shop may send one key with all its calls, so other seconds make another request.
        String key = extend.key() == null ? null : extend.seconds() + " " + extend.key();
        yield once(fields, act, key).number("seconds", extend.seconds());
      }
      case REFUND -> {
        Action.Refund refund = (Action.Refund) action;
        if (refund.key() != null) {
          fields
              .text("requestId", Ids.fingerprint("refund", act.id(), refund.key()))
              .text(
                  "fingerprint",
                  Ids.fingerprint(
                      CartCodec.encode(refund.items().sorted()),
                      Boolean.toString(refund.restock())));
        }
        if (refund.refundedBefore() != null) {
          fields.number("refundedBefore", refund.refundedBefore());
        }
        yield fields
            .cart("items", refund.items())
            .flag("restock", refund.restock())
            .text("reason", refund.reason());
      }
      case CHANGE -> {
        Action.Change change = (Action.Change) action;
        yield once(fields, act, change.key())
            .text("fingerprint", Ids.fingerprint(CartCodec.encode(change.items().sorted())))
            .cart("items", change.items());
      }
      case LEAVE -> once(fields, act, null);
    };
  }

  /**
   * Names a step that must not be applied twice, whether its caller or this instance repeats it.
   */
  private static NamedFields once(NamedFields fields, Command.Act act, @Nullable String key) {
    return fields
        .text(
            "requestId",
            key == null ? Ids.random() : Ids.fingerprint(act.action().kind().word(), act.id(), key))
        .flag("keyed", key != null);
  }

  @Override
  public Script script() {
    return SCRIPT;
  }

  // A record has a newline for each line of its cart.
  @Override
  public int weight(Step step) {
    int lines = (int) step.record().chars().filter(c -> c == '\n').count();
    return Math.max(1, Math.max(lines, step.record().length() / 128));
  }

  @Override
  public void write(List<Step> steps, Request request) {
    steps.forEach(step -> request.arg(step.record()));
  }

  @Override
  public Answers<Step, Command.Acted> read(Response reply) {
    boolean hasQueue = reply.get(1).toLong() == 1;
    return (step, index) -> {
      Response answer = reply.get(FIRST_ANSWER + index);
      Supplier<Receipt> receipt =
          () -> Found.read(step.sale(), step.id(), answer).receipt(hasQueue, false);
      return switch (Found.markOf(answer)) {
        case "deferred" -> null;
        case "record", "waiting" -> Outcome.done(new Command.Acted(receipt.get(), List.of()));
        case "already-refunded" ->
            Outcome.done(
                refundedAgain(receipt.get(), (Action.Refund) requireNonNull(step.action())));
        case "refund-outdated" -> Outcome.refused(Refusal.refundOutdated(receipt.get().purchase()));
        case "conflict" -> Outcome.refused(Refusal.because(receipt.get().purchase()));
        default -> Outcome.refused(Refusals.read(answer));
      };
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
