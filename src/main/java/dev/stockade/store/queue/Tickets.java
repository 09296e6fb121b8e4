package dev.stockade.store.queue;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Action;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Ticket;
import dev.stockade.inventory.TicketView;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import dev.stockade.store.StoreFaults;
import dev.stockade.store.batch.Batcher;
import dev.stockade.store.purchase.Purchases;
import dev.stockade.store.sale.DrawSecrecy;
import io.vertx.core.Future;

/** What a ticket's holder may do. Anybody can send one, so no refusal tells which sales exist. */
public final class Tickets {
  private final Batcher<Ticket, PollProtocol.Poll> polls;
  private final DrawSecrecy drawSecrecy;
  private final Purchases purchases;

  public Tickets(StoreContext context, DrawSecrecy drawSecrecy, Purchases purchases) {
    this.drawSecrecy = drawSecrecy;
    this.purchases = purchases;
    polls = new Batcher<>(context, new PollProtocol());
  }

  public Future<Outcome<TicketView>> read(Command.ReadTicket read, Deadline deadline) {
    return poll(read.ticket(), deadline).map(outcome -> outcome.map(PollProtocol.Poll::view));
  }

  public Future<Outcome<TicketView>> leave(Command.LeaveQueue leave, Deadline deadline) {
    Ticket ticket = leave.ticket();
    return Refusals.then(
        poll(ticket, deadline)
            .recover(cause -> Future.failedFuture(StoreFaults.nothingDone(cause))),
        poll ->
            purchases
                .act(
                    new Command.Act(
                        ticket.sale(), ticket.id(), poll.token(), new Action.Leave(), null),
                    deadline)
                .map(
                    outcome ->
                        outcome.match(
                            left -> Outcome.done(after(poll.view(), left.receipt().purchase())),
                            Tickets::forThePublic)));
  }

  private Future<Outcome<PollProtocol.Poll>> poll(Ticket ticket, Deadline deadline) {
    return polls
        .submit(ticket.sale(), ticket, deadline)
        .compose(
            outcome ->
                outcome.match(
                    this::onceDurable, refusal -> Future.succeededFuture(forThePublic(refusal))));
  }

  // After a draw even a status depends on the lots.
  private Future<Outcome<PollProtocol.Poll>> onceDurable(PollProtocol.Poll poll) {
    return drawSecrecy
        .isOver(poll.view().purchase().sale(), poll.draws())
        .map(
            over -> {
              if (!over) {
                throw new UnavailableException("The draw has not yet reached Redis's replicas.");
              }
              return Outcome.done(poll);
            });
  }

  private static TicketView after(TicketView before, Purchase left) {
    return new TicketView(
        left,
        before.rules(),
        left.updatedAt(),
        null,
        before.lot(),
        before.lot() == null ? null : before.draw(),
        before.cameAfterDraw(),
        before.names());
  }

  private static <R> Outcome<R> forThePublic(Refusal refusal) {
    boolean tellsOfPurchase = refusal.facts() instanceof Refusal.Standing;
    return Outcome.refused(
        tellsOfPurchase || refusal.code() == Refusal.Code.UNAVAILABLE
            ? new Refusal(refusal.code(), refusal.detail())
            : Refusal.TICKET_NOT_FOUND);
  }
}
