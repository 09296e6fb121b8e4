package dev.stockade.store;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Status;
import dev.stockade.redis.Script;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.time.Instant;
import java.util.List;

/** Speaks to purchase.lua. */
final class BuyProtocol implements Batcher.Protocol<Command.Buy, Receipt> {
  private static final Script SCRIPT = Script.mindingMemory("purchase");
  private static final int FIRST_ANSWER = 3;

  @Override
  public Script script() {
    return SCRIPT;
  }

  @Override
  public int weight(Command.Buy buy) {
    return buy.cart().lines().size();
  }

  // As one argument, since each costs both the client and Redis an allocation.
  @Override
  public void write(List<Command.Buy> buys, Request request) {
    StringBuilder packed = new StringBuilder(80 * buys.size());
    for (Command.Buy buy : buys) {
      packed.append(buy.id()).append(buy.token());
      packed.append(requireNonNullElse(buy.buyer(), "")).append('\0');
      packed.append(requireNonNullElse(buy.reference(), "")).append('\0');
      packed.append(Format.encode(buy.cart())).append('\0');
    }
    request.arg(packed.toString());
  }

  @Override
  public Outcome<Receipt> read(Command.Buy buy, Response reply, int index) {
    Response answer = reply.get(FIRST_ANSWER + index);
    if (answer.type() == ResponseType.BULK) {
      Purchase purchase = made(buy, Refusals.time(reply.get(1)), reply.get(2).toLong());
      return Outcome.done(new Receipt(purchase, buy.token(), Format.remaining(answer.toBytes())));
    }
    if (answer.type() == ResponseType.NUMBER) {
      return Outcome.refused(Refusals.read(reply.get(answer.toInteger())));
    }
    if (answer.get(0).toString().equals("known")) {
      return replay(buy, Format.receipt(buy.sale(), buy.id(), answer.get(1).toBytes()));
    }
    return Outcome.refused(Refusals.read(answer));
  }

  // Everything else about a new purchase is known here, so Redis is spared sending it back.
  private static Purchase made(Command.Buy buy, Instant now, long expiresAt) {
    boolean held = expiresAt != 0;
    return new Purchase(
        buy.id(),
        buy.sale(),
        held ? Status.HELD : Status.CONFIRMED,
        buy.buyer(),
        buy.reference(),
        null,
        buy.cart(),
        Cart.EMPTY,
        Cart.EMPTY,
        now,
        now,
        held ? Instant.ofEpochMilli(expiresAt) : null,
        held ? null : now);
  }

  private static Outcome<Receipt> replay(Command.Buy buy, Receipt stored) {
    Purchase purchase = stored.purchase();
    if (!purchase.cart().sorted().equals(buy.cart().sorted())) {
      return Outcome.refused(Refusal.KEY_REUSED);
    }
    if (!purchase.status().isAlive()) {
      return Outcome.refused(Refusal.because(purchase));
    }
    // The same token means that an earlier attempt of this very request made it.
    return Outcome.done(stored.token().equals(buy.token()) ? stored : stored.asReplay());
  }
}
