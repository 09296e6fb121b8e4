package dev.stockade.fairness;

import static dev.stockade.fairness.Unfair.require;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows who joins and leaves a queue, its draws and its end, and checks each of those steps. */
final class QueueReplay {
  private static final int MOST_WEIGHT = 20;

  private final Waiters waiters;
  private final boolean allowsSingleDraw;
  private final List<Draw> draws = new ArrayList<>();

  /** By id, for those in the coming draw who have been erased, and so have no buyer. */
  private final Map<String, Long> erasedLots = new HashMap<>();

  /** Those who still waited at the queue's end, and whose cancellations are yet to come. */
  private final Set<String> ended = new HashSet<>();

  private Terms terms = Terms.NONE;
  private Instant now = Instant.EPOCH;
  private boolean drawn;

  /** Goes up when a draw is announced, and again when it is held. Earlier rounds go first. */
  private int round;

  private long trustedLots;
  private long openingsWithoutDraw;

  QueueReplay(Waiters waiters, boolean allowsSingleDraw) {
    this.waiters = waiters;
    this.allowsSingleDraw = allowsSingleDraw;
  }

  Terms terms() {
    return terms;
  }

  List<Draw> draws() {
    return List.copyOf(draws);
  }

  long trustedLots() {
    return trustedLots;
  }

  long openingsWithoutDraw() {
    return openingsWithoutDraw;
  }

  long yetToBeCancelled() {
    return ended.size();
  }

  boolean isDrawDue() {
    return terms.commitment() != null && !drawn && terms.isOpen(now);
  }

  /** Comes before each event, so a change that moves the end later spares nobody. */
  void passTimeTo(Instant at) {
    now = at;
    if (terms.hasEnded(now) && waiters.size() > 0) {
      waiters.leaveAll(ended::add);
    }
  }

  void adopt(Terms next) {
    // Or the sale could be shut again, and those who joined then would be drawn with the early
    // ones.
    require(!isDrawDue(), "the sale was changed while its draw was due");
    boolean isNewOpening =
        drawn && next.opensAt().isAfter(now) && !next.opensAt().equals(terms.opensAt());
    if (next.commitment() == null) {
      long waiting = (long) waiters.size() + ended.size();
      require(waiting == 0, "the queue was removed while %d waited", waiting);
      drawn = false;
    } else if (!next.commitment().equals(terms.commitment())) {
      require(terms.commitment() == null || isNewOpening, "the commitment was replaced");
      require(
          draws.stream().noneMatch(draw -> draw.commitment().equals(next.commitment())),
          "the commitment is to a seed that was public already");
      drawn = false;
      round++;
    } else if (isNewOpening) {
      require(
          allowsSingleDraw,
          "the opening moved into the future with no new draw (if an earlier release moved it, add"
              + " --allow-single-draw)");
      openingsWithoutDraw++;
    }
    terms = next;
    passTimeTo(now);
  }

  void draw(Draw draw) {
    require(!drawn, "the queue had been drawn already");
    require(
        draw.commitment().equals(terms.commitment()),
        "the seed's SHA-256 is %s, but the commitment was %s",
        draw.commitment(),
        terms.commitment());
    require(terms.isOpen(now), "the sale was not open");
    waiters.renumber(round, waiter -> lotOf(waiter, draw));
    erasedLots.clear();
    draws.add(draw);
    drawn = true;
    round++;
  }

  /** Takes any event of a purchase. Answers whether it was a turn. */
  boolean follow(PurchaseEvent event, long seq) {
    String id = event.id();
    boolean isEndedByQueue = event.cause().equals("queue-ended");
    if (ended.remove(id)) {
      require(!event.hasUnits(), "purchase %s got a turn after the queue had ended", id);
      require(isEndedByQueue, "purchase %s was not cancelled by the end of its queue", id);
      return false;
    }
    require(!isEndedByQueue, "purchase %s was cancelled by an end that had not come", id);
    Waiters.Waiter waiter = waiters.find(id);
    if (!event.wasWaiting()) {
      require(waiter == null, "purchase %s was still waiting", id);
      if (event.isWaiting()) {
        require(event.isNew(), "purchase %s joined twice", id);
        join(event, seq);
      }
      return false;
    }
    if (waiter == null) {
      throw Unfair.because("purchase %s was not waiting", id);
    }
    require(
        event.weight() == waiter.weight(),
        "purchase %s has the weight %d, but joined with %d",
        id,
        event.weight(),
        waiter.weight());
    if (event.hasUnits()) {
      return true;
    }
    require(
        event.previousCart().equals(waiter.carts().get(0)),
        "purchase %s had waited for another cart",
        id);
    if (!event.isWaiting()) {
      waiters.leave(id);
    } else if (awaitsDraw(waiter) || asksNoMore(event.carts(), waiter.carts())) {
      waiters.put(
          id, waiter.round(), waiter.number(), waiter.weight(), waiter.entrant(), event.carts());
    } else {
      join(event, seq);
    }
    return false;
  }

  /** Checks that a turn went to the right purchase, and gave it the right cart. */
  void giveTurn(PurchaseEvent event) {
    String id = event.id();
    Waiters.Seat due = waiters.firstThatFits();
    if (due == null || !due.waiter().id().equals(id)) {
      throw Unfair.because(
          "the turn went to purchase %s, but was due to %s",
          id, due == null ? "nobody" : due.waiter().id());
    }
    require(
        event.choice() == due.choice(),
        "purchase %s got choice %d, but choice %d was the first that fitted",
        id,
        event.choice(),
        due.choice());
    require(event.cart().equals(due.cart()), "purchase %s had waited for another cart", id);
    waiters.leave(id);
  }

  /** Puts a purchase at the back, and into the draw if one is coming. */
  private void join(PurchaseEvent event, long seq) {
    String id = event.id();
    require(terms.commitment() != null, "purchase %s waited in a sale with no queue", id);
    require(!terms.hasEnded(now), "purchase %s joined after the queue had ended", id);
    require(now.isBefore(terms.joinClosesAt()), "purchase %s joined after joining had closed", id);
    require(!isDrawDue(), "purchase %s entered the draw after the opening", id);
    require(
        event.weight() >= 1 && event.weight() <= MOST_WEIGHT,
        "purchase %s has the weight %d",
        id,
        event.weight());
    waiters.put(id, round, seq, event.weight(), drawn ? null : event.buyer(), event.carts());
    if (!drawn && event.erasedLot() != null) {
      erasedLots.put(id, event.erasedLot());
    }
  }

  private boolean awaitsDraw(Waiters.Waiter waiter) {
    return !drawn && waiter.round() == round;
  }

  private long lotOf(Waiters.Waiter waiter, Draw draw) {
    if (waiter.entrant() != null) {
      return draw.lot(waiter.entrant(), waiter.weight());
    }
    Long lot = erasedLots.get(waiter.id());
    if (lot == null) {
      throw Unfair.because("purchase %s had neither a buyer nor a lot", waiter.id());
    }
    trustedLots++;
    return lot;
  }

  private static boolean asksNoMore(List<Units> carts, List<Units> old) {
    return carts.stream()
        .allMatch(cart -> old.stream().anyMatch(other -> cart.beyond(other).isEmpty()));
  }
}
