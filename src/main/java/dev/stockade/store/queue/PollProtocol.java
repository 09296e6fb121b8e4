package dev.stockade.store.queue;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Cause;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Place;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Status;
import dev.stockade.inventory.Ticket;
import dev.stockade.inventory.TicketView;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.Setup;
import dev.stockade.store.batch.Protocol;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.Draws;
import dev.stockade.store.format.StoredPlace;
import dev.stockade.store.format.StoredRecord;
import dev.stockade.store.purchase.Found;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Speaks to queue/poll.lua. Polls do not wait for replicas, so they never hold up a write. */
final class PollProtocol implements Protocol<Ticket, PollProtocol.Poll> {
  private static final Script SCRIPT = Script.load("queue/poll");
  private static final long QUEUE_ENDED = -2;

  /** The view may show a draw that is not yet durable. */
  record Poll(TicketView view, String token, Draws draws) {
    @Override
    public String toString() {
      return view.toString();
    }
  }

  @Override
  public Script script() {
    return SCRIPT;
  }

  @Override
  public Durability durability() {
    return Durability.IMMEDIATE;
  }

  /** Nobody notices a poll that is a moment late, and Redis's time goes to purchases instead. */
  @Override
  public Duration rest() {
    return Duration.ofMillis(2);
  }

  @Override
  public int weight(Ticket ticket) {
    return 1;
  }

  @Override
  public Consumer<Request> pack(List<Ticket> tickets, Setup setup) {
    return request -> tickets.forEach(ticket -> request.arg(ticket.id()));
  }

  @Override
  public Answers<Ticket, Poll> read(Response reply, Setup setup) {
    return new PollAnswers(reply, setup);
  }

  private static final class PollAnswers implements Answers<Ticket, Poll> {
    private final Response reply;
    private final Setup setup;
    private final Instant now;
    private final Draws draws;
    private final Map<String, String> commitments = new HashMap<>();
    private int at = 4;

    PollAnswers(Response reply, Setup setup) {
      this.reply = reply;
      this.setup = setup;
      now = Refusals.time(reply.get(1));
      draws = setup.draws(reply.get(3).toInteger());
    }

    @Override
    public @Nullable Outcome<Poll> next(Ticket ticket) {
      if (at == reply.size()) {
        return null;
      }
      byte[] stored = reply.get(at++).toBytes();
      if (stored.length == 0) {
        return Outcome.refused(Refusal.TICKET_NOT_FOUND);
      }
      StoredRecord record = StoredRecord.decode(ticket.id(), stored, setup.catalogue());
      Purchase purchase = record.purchase(ticket.sale(), setup.catalogue()).asOf(now);
      Place place = null;
      if (purchase.status() == Status.WAITING) {
        if (reply.get(at).toLong() == QUEUE_ENDED) {
          purchase = purchase.ended(Status.CANCELLED, Cause.QUEUE_ENDED, now);
        } else {
          place = Found.place(reply, at, setup, now);
        }
        at += 3;
      }
      if (!ticket.belongsTo(record.token())) {
        return Outcome.refused(Refusal.TICKET_NOT_FOUND);
      }
      StoredPlace stood = record.wasNeverDrawn() ? null : record.place();
      TicketView view =
          new TicketView(
              purchase,
              setup.rules(),
              now,
              place,
              stood == null ? null : stood.lot(draws),
              stood == null ? null : drawOf(stood.draw(), record.weight()),
              record.cameAfterDraw(),
              namesIn(record));
      return Outcome.done(new Poll(view, record.token(), draws));
    }

    private TicketView.@Nullable Draw drawOf(int number, int weight) {
      String seed = draws.seed(number);
      return seed == null
          ? null
          : new TicketView.Draw(
              commitments.computeIfAbsent(seed, Ids::commitment), draws.publicSeed(number), weight);
    }

    private Map<String, String> namesIn(StoredRecord record) {
      Map<String, String> names = new HashMap<>();
      for (CartCodec.Expanded cart : record.state().carts()) {
        for (Cart.Line line : cart.cart().lines()) {
          names.computeIfAbsent(line.sku(), sku -> setup.catalogue().get(sku).traits().name());
        }
      }
      return names;
    }
  }
}
