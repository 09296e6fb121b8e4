package dev.stockade.bench.neighbours;

import dev.stockade.bench.lab.Request;

/** So many clients with one habit. */
enum Neighbour {
  UNREAD_EXPORTS(35, Habit.STALLS),
  UNREAD_SALES(120, Habit.STALLS),
  PIPELINER(1, Habit.STALLS),
  SALE_READERS(100, Habit.READS),
  AUDITORS(150, Habit.READS),
  FEED_READERS(500, Habit.READS),
  QUITTERS(300, Habit.HANGS_UP);

  /** What a client does once it has asked. */
  enum Habit {
    /** Reads the answer, and asks again a second after it last asked. */
    READS,
    /** Reads nothing, and stays connected. */
    STALLS,
    /** Hangs up before the answer, and comes back a second later. */
    HANGS_UP
  }

  private static final int PIPELINED = 120;

  final int clients;
  final Habit habit;

  Neighbour(int clients, Habit habit) {
    this.clients = clients;
    this.habit = habit;
  }

  Request request(Neighbourhood place, int client) {
    String carts = place.largeCarts().path();
    Request manyItems = Request.get(place.manyItems().path());
    return switch (this) {
      case UNREAD_SALES, SALE_READERS -> manyItems;
      case UNREAD_EXPORTS -> Request.export(place.largeCarts());
      case PIPELINER -> new Request(manyItems.text().repeat(PIPELINED));
      case AUDITORS -> Request.get(carts + "/audit");
      // Pages of their own, which the service cannot share among them.
      case FEED_READERS -> Request.get(carts + "/events?after=" + client);
      case QUITTERS ->
          switch (client % 3) {
            case 0 -> Request.get(carts + "/audit");
            case 1 -> Request.get(place.manyItems().path() + "/events?after=1&waitSeconds=30");
            default -> Neighbourhood.acquire(30_000);
          };
    };
  }
}
