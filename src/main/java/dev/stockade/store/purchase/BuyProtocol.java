package dev.stockade.store.purchase;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Status;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.batch.Protocol;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.NamedFields;
import dev.stockade.store.format.PurchaseCodec;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Speaks to purchase/buy.lua. */
public final class BuyProtocol implements Protocol<Command.Buy, Receipt> {
  private static final Script SCRIPT = Script.loadAwareOfFullMemory("purchase/buy");
  private static final int FIRST_ANSWER = 4;

  @Override
  public Script script() {
    return SCRIPT;
  }

  @Override
  public int weight(Command.Buy buy) {
    return Protocol.weightOf(buy.cart());
  }

  // As one argument, since each costs both the client and Redis an allocation.
  @Override
  public void write(List<Command.Buy> buys, Request request) {
    StringBuilder packed = new StringBuilder(80 * buys.size());
    for (Command.Buy buy : buys) {
      packed.append(buy.id()).append(buy.token());
      packed.append(requireNonNullElse(buy.buyer(), "")).append('\0');
      packed.append(requireNonNullElse(buy.reference(), "")).append('\0');
      CartCodec.append(packed, buy.cart()).append('\0');
      packed.append(encode(buy.terms())).append('\0');
    }
    request.arg(packed.toString());
  }

  @Override
  public Answers<Command.Buy, Receipt> read(Response reply) {
    return new BatchReply(reply);
  }

  private static String encode(Command.Terms terms) {
    if (terms.equals(Command.Terms.PLAIN)) {
      return "";
    }
    return new NamedFields()
        .flag("wait", terms.mayWait())
        .flag("presale", terms.presale())
        .text("identities", String.join("", terms.identities()))
        .text("actor", terms.actor())
        .encoded();
  }

  private static final class BatchReply implements Answers<Command.Buy, Receipt> {
    private final Response reply;
    private final Instant now;
    private final @Nullable Instant expiresAt;
    private final boolean hasQueue;
    private final Map<Integer, Outcome<Receipt>> refusals = new HashMap<>();

    BatchReply(Response reply) {
      this.reply = reply;
      now = Refusals.time(reply.get(1));
      expiresAt = reply.get(2).toLong() == 0 ? null : Refusals.time(reply.get(2));
      hasQueue = reply.get(3).toLong() == 1;
    }

    @Override
    public @Nullable Outcome<Receipt> to(Command.Buy buy, int index) {
      Response answer = reply.get(FIRST_ANSWER + index);
      if (answer.type() == ResponseType.BULK) {
        byte[] bytes = answer.toBytes();
        return Outcome.done(
            bytes.length == PurchaseCodec.PLACE_LENGTH
                ? new Receipt(
                    made(buy, Status.WAITING),
                    buy.token(),
                    List.of(),
                    true,
                    PurchaseCodec.place(bytes))
                : new Receipt(
                    made(buy, expiresAt != null ? Status.HELD : Status.CONFIRMED),
                    buy.token(),
                    PurchaseCodec.remaining(bytes),
                    hasQueue,
                    null));
      }
      if (answer.type() == ResponseType.NUMBER) {
        return refusalAt(answer.toInteger());
      }
      return switch (Found.markOf(answer)) {
        case "deferred" -> null;
        case "known", "waiting" -> found(buy, Found.read(buy.sale(), buy.id(), answer));
        default -> refusalAt(FIRST_ANSWER + index);
      };
    }

    private Outcome<Receipt> refusalAt(int position) {
      return refusals.computeIfAbsent(
          position, at -> Outcome.refused(Refusals.read(reply.get(at))));
    }

    // Everything else about a new purchase is known here, so Redis is spared sending it back.
    private Purchase made(Command.Buy buy, Status status) {
      return new Purchase(
          buy.id(),
          buy.sale(),
          status,
          buy.buyer(),
          buy.reference(),
          null,
          buy.cart(),
          Cart.EMPTY,
          Cart.EMPTY,
          now,
          now,
          status == Status.HELD ? expiresAt : null,
          status == Status.CONFIRMED ? now : null,
          status == Status.WAITING ? null : now);
    }

    private Outcome<Receipt> found(Command.Buy buy, Found found) {
      PurchaseCodec.Stored stored = found.stored();
      // The same token means that an attempt of this very request made it.
      boolean isOwn = stored.token().equals(buy.token());
      if (!isOwn && !stored.firstCart().sorted().equals(buy.cart().sorted())) {
        return Outcome.refused(Refusal.KEY_REUSED);
      }
      if (!stored.purchase().status().isAlive()) {
        return Outcome.refused(Refusal.because(stored.purchase()));
      }
      return Outcome.done(
          found.receipt(hasQueue, isOwn && stored.purchase().cart().equals(buy.cart())));
    }
  }
}
