package dev.stockade.http.wait;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Place;
import dev.stockade.inventory.TicketView;

/** What the page tells a buyer. Each has a heading and a text in words.json. */
enum Scene {
  DRAW("draw"),
  POSTPONED("postponed"),
  QUEUED("queued"),
  PAUSED("paused"),
  SOLD_OUT("soldOut"),
  CLOSED("closed"),
  TURN("turn"),
  BOUGHT("bought"),
  MISSED("missed"),
  LEFT("left"),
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

  /** page.js makes the same choice. */
  static Scene of(TicketView view) {
    return switch (view.purchase().status()) {
      case WAITING -> whileWaiting(view, requireNonNull(view.place()));
      case HELD -> TURN;
      case CONFIRMED -> BOUGHT;
      case EXPIRED -> MISSED;
      case CANCELLED -> LEFT;
      case REFUNDED -> REFUNDED;
    };
  }

  private static Scene whileWaiting(TicketView view, Place place) {
    return switch (view.saleState()) {
      case CLOSED -> CLOSED;
      case PAUSED -> PAUSED;
      case SCHEDULED -> place.ahead() == null ? DRAW : POSTPONED;
      case OPEN -> place.ahead() == null ? DRAW : place.soldOut() ? SOLD_OUT : QUEUED;
    };
  }
}
