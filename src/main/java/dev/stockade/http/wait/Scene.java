package dev.stockade.http.wait;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Cause;
import dev.stockade.inventory.Place;
import dev.stockade.inventory.TicketView;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the page tells a buyer. Each has a heading and a text in words.json. view.js makes the same
 * choice, and has one more scene for a turn that runs out while it cannot ask.
 */
enum Scene {
  DRAW("draw"),
  DRAW_POSTPONED("drawPostponed"),
  DRAW_EARLIER("drawEarlier"),
  DRAW_PAUSED("drawPaused"),
  POSTPONED("postponed"),
  QUEUED("queued"),
  FIRST("first"),
  PAUSED("paused"),
  SOLD_OUT("soldOut"),
  TOO_FEW("tooFew"),
  CLOSED("closed"),
  TURN("turn"),
  BOUGHT("bought"),
  MISSED("missed"),
  LEFT("left"),
  CANCELLED_BY_SHOP("shop"),
  CANCELLED_BY_STAFF("staff"),
  BLOCKED("blocked"),
  QUEUE_ENDED("ended"),
  CANCELLED("cancelled"),
  REFUNDED("refunded"),
  UNKNOWN("unknown"),
  BUSY("busy");

  private final String word;

  Scene(String word) {
    this.word = word;
  }

  String word() {
    return word;
  }

  /** {@code seenOpening} is the opening that this buyer was shown before, if any. */
  static Scene of(TicketView view, @Nullable Instant seenOpening) {
    return switch (view.purchase().status()) {
      case WAITING -> whileWaiting(view, requireNonNull(view.place()), seenOpening);
      case HELD -> TURN;
      case CONFIRMED -> BOUGHT;
      case EXPIRED -> MISSED;
      case CANCELLED -> cancelled(view.purchase().cause());
      case REFUNDED -> REFUNDED;
    };
  }

  private static Scene whileWaiting(TicketView view, Place place, @Nullable Instant seenOpening) {
    Long ahead = place.ahead();
    return switch (view.saleState()) {
      case CLOSED -> CLOSED;
      case PAUSED -> ahead == null ? DRAW_PAUSED : PAUSED;
      case SCHEDULED ->
          ahead == null ? beforeDraw(requireNonNull(view.opensAt()), seenOpening) : POSTPONED;
      case OPEN -> ahead == null ? DRAW : inLine(place, ahead);
    };
  }

  private static Scene beforeDraw(Instant opening, @Nullable Instant seen) {
    if (seen == null || seen.equals(opening)) {
      return DRAW;
    }
    return opening.isAfter(seen) ? DRAW_POSTPONED : DRAW_EARLIER;
  }

  private static Scene inLine(Place place, long ahead) {
    if (place.soldOut()) {
      return place.left() > 0 ? TOO_FEW : SOLD_OUT;
    }
    return ahead == 0 ? FIRST : QUEUED;
  }

  private static Scene cancelled(@Nullable Cause cause) {
    if (cause == null) {
      return CANCELLED;
    }
    return switch (cause) {
      case LEFT -> LEFT;
      case SHOP -> CANCELLED_BY_SHOP;
      case STAFF -> CANCELLED_BY_STAFF;
      case BLOCKED -> BLOCKED;
      case QUEUE_ENDED -> QUEUE_ENDED;
    };
  }
}
