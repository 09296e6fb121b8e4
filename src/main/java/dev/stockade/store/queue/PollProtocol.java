package dev.stockade.store.queue;

import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Place;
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
      int at = FIRST_ANSWER + 2 * index;
      return at < reply.size()
          ? poll(ticket, reply.get(at).toBytes(), reply.get(at + 1).toBytes(), rules, now, isDrawn)
          : null;
    };
  }

  private static Outcome<Poll> poll(
      Ticket ticket, byte[] record, byte[] outlook, Rules rules, Instant now, boolean isDrawn) {
    if (record.length == 0) {
      return Outcome.refused(Refusal.TICKET_NOT_FOUND);
    }
    PurchaseCodec.Stored stored = PurchaseCodec.decode(ticket.sale(), ticket.id(), record);
    if (!ticket.belongsTo(stored.token())) {
      return Outcome.refused(Refusal.TICKET_NOT_FOUND);
    }
    // One that leaves before the draw loses its lot, so only a waiting one can still have a secret.
    String lot = isDrawn || stored.purchase().status() != Status.WAITING ? stored.lot() : null;
    Place place = outlook.length == 0 ? null : PurchaseCodec.place(outlook);
    TicketView view = new TicketView(stored.purchase().asOf(now), rules, now, place, lot);
    return Outcome.done(new Poll(view, stored.token(), isDrawn));
  }
}
