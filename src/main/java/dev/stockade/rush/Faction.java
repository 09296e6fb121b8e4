package dev.stockade.rush;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;

/** The bots, the fans or the people of a drop: how fast they are, and how they fared. */
final class Faction {
  final String name;
  final int size;
  final int weight;
  int won;

  private final Duration pace;
  private final SaleClient client;
  private final Queue<Runnable> unsent = new ArrayDeque<>();
  private int freeConnections;

  Faction(String name, int size, int weight, Duration pace, int connections, SaleClient client) {
    this.name = name;
    this.size = size;
    this.weight = weight;
    this.pace = pace;
    this.client = client;
    freeConnections = Math.max(1, connections);
  }

  /** How long one of them takes to look again: the pace, give or take half. */
  long pauseMillis() {
    return pace.toMillis() / 2 + ThreadLocalRandom.current().nextLong(pace.toMillis());
  }

  /** Asks as soon as one of the faction's own connections is free. */
  Future<Reply> ask(Request request) {
    Promise<Reply> reply = Promise.promise();
    unsent.add(() -> client.ask(request).onComplete(reply).onComplete(done -> release()));
    sendNext();
    return reply.future();
  }

  private void release() {
    freeConnections++;
    sendNext();
  }

  private void sendNext() {
    if (freeConnections > 0 && !unsent.isEmpty() && client.lastFailure() == null) {
      freeConnections--;
      unsent.remove().run();
    }
  }
}
