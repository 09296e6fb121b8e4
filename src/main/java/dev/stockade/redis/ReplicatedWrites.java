package dev.stockade.redis;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends durable calls in rounds, each covered by one WAIT. A write whose WAIT fails has still
 * happened, so after that only probes are sent, until one reaches the replicas.
 */
final class ReplicatedWrites {
  private final Link link;
  private final Connection connection;
  private final ReplicaWait replicas;
  private List<Delivery> waiting = new ArrayList<>();
  private boolean busy;
  // False at first: a master that was just promoted has no replicas yet.
  private boolean replicating;

  ReplicatedWrites(Link link, Connection connection, ReplicaWait replicas) {
    this.link = link;
    this.connection = connection;
    this.replicas = replicas;
  }

  void submit(Delivery delivery) {
    waiting.add(delivery);
    startRound();
  }

  private void startRound() {
    if (busy || waiting.isEmpty()) {
      return;
    }
    busy = true;
    List<Delivery> round = waiting;
    waiting = new ArrayList<>();
    round.removeIf(Delivery::giveUpIfLate);
    if (round.isEmpty()) {
      endRound();
    } else if (!connection.isOpen()) {
      round.forEach(delivery -> delivery.notSent("Redis cannot be reached."));
      endRound();
    } else if (replicating) {
      write(round);
    } else {
      probe(round);
    }
  }

  private void endRound() {
    busy = false;
    startRound();
  }

  private void write(List<Delivery> round) {
    List<Future<Response>> replies =
        round.stream().map(delivery -> delivery.sendOn(link, connection, true)).toList();
    replicas
        .confirm()
        .onSuccess(
            confirmed -> {
              replicating = confirmed;
              for (int i = 0; i < round.size(); i++) {
                Delivery delivery = round.get(i);
                Handler<Response> onReply =
                    confirmed ? delivery::answered : reply -> delivery.unconfirmed();
                replies.get(i).onComplete(onReply, cause -> delivery.failed(link, cause));
              }
              endRound();
            });
  }

  private void probe(List<Delivery> round) {
    Future<Response> probe = round.get(0).probeOn(link, connection);
    replicas
        .confirm()
        .onSuccess(
            confirmed -> {
              replicating = confirmed && probe.succeeded();
              if (probe.cause() instanceof ErrorReply error) {
                round.remove(0).failed(link, error);
              }
              if (confirmed) {
                waiting.addAll(0, round);
              } else {
                round.forEach(
                    delivery -> delivery.notSent("Too few Redis replicas are up to date."));
              }
              endRound();
            });
  }
}
