package dev.stockade.store.queue;

import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Status;
import dev.stockade.inventory.Ticket;
import dev.stockade.inventory.TicketView;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.batch.Protocol;
import dev.stockade.store.format.PurchaseCodec;
import dev.stockade.store.format.RulesCodec;
import dev.stockade.store.purchase.Found;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.List;

/** Speaks to queue/poll.lua. Polls do not wait for replicas, so they never hold up a write. */
final class PollProtocol implements Protocol<Ticket, PollProtocol.Poll> {
  private static final Script SCRIPT = Script.load("queue/poll");
  private static final int FIRST_ANSWER = 4;

  /** {@code isDrawn} may be true of a draw that is not yet durable. */
  record Poll(TicketView view, String token, boolean isDrawn) {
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
  public boolean isDurable() {
    return false;
  }

  @Override
  public int weight(Ticket ticket) {
    return 1;
  }

  @Override
  public void write(List<Ticket> tickets, Request request) {
    tickets.forEach(ticket -> request.arg(ticket.id()));
  }

  @Override
  public Answers<Ticket, Poll> read(Response reply) {
    Instant now = Refusals.time(reply.get(1));
    Rules rules = RulesCodec.decode(reply.get(2).toBytes());
    boolean isDrawn = reply.get(3).toLong() == 1;
    return (ticket, index) -> {
      Response answer = reply.get(FIRST_ANSWER + index);
      return switch (Found.markOf(answer)) {
        case "deferred" -> null;
        case "record", "waiting" ->
            poll(ticket, Found.read(ticket.sale(), ticket.id(), answer), rules, now, isDrawn);
        default -> Outcome.refused(Refusal.TICKET_NOT_FOUND);
      };
    };
  }

  private static Outcome<Poll> poll(
      Ticket ticket, Found found, Rules rules, Instant now, boolean isDrawn) {
    PurchaseCodec.Stored stored = found.stored();
    if (!ticket.belongsTo(stored.token())) {
      return Outcome.refused(Refusal.TICKET_NOT_FOUND);
    }
    // One that leaves before the draw loses its lot, so only a waiting one can still have a secret.
    String lot = isDrawn || stored.purchase().status() != Status.WAITING ? stored.lot() : null;
    TicketView view = new TicketView(stored.purchase().asOf(now), rules, now, found.place(), lot);
    return Outcome.done(new Poll(view, stored.token(), isDrawn));
  }
}
