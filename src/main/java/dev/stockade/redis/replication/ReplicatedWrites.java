package dev.stockade.redis.replication;

import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.ErrorReply;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends durable calls in rounds, each covered by one WAIT. A write whose WAIT fails has still
 * happened, so after that only probes are sent, until one reaches the replicas.
 */
public final class ReplicatedWrites {
  private final Connection connection;
  private final ReplicaWait replicas;
  private List<Write> waiting = new ArrayList<>();
  private boolean busy;
  // False at first: a master that was just promoted has no replicas yet.
  private boolean replicating;

  public ReplicatedWrites(Connection connection, ReplicaWait replicas) {
    this.connection = connection;
    this.replicas = replicas;
  }

  public void submit(Write write) {
    if (replicas.needsNone()) {
      sendAlone(write);
    } else {
      waiting.add(write);
      startRound();
    }
  }

  /** Without replicas calls need no rounds. If one has just come online, the call is repeated. */
  private void sendAlone(Write write) {
    Future<Response> reply = write.send(false);
    replicas.confirmNoneNeeded().onSuccess(confirmed -> settle(write, reply, confirmed));
  }

  private static void settle(Write write, Future<Response> reply, boolean confirmed) {
    Handler<Response> onReply = confirmed ? write::answered : unused -> write.unconfirmed();
    reply.onComplete(onReply, write::failed);
  }

  private void startRound() {
    if (busy || waiting.isEmpty()) {
      return;
    }
    busy = true;
    List<Write> round = waiting;
    waiting = new ArrayList<>();
    round.removeIf(Write::giveUpIfLate);
    if (round.isEmpty()) {
      endRound();
    } else if (!connection.isOpen()) {
      round.forEach(write -> write.notSent("Redis cannot be reached."));
      endRound();
    } else if (replicating) {
      send(round);
    } else {
      probe(round);
    }
  }

  private void endRound() {
    busy = false;
    startRound();
  }

  private void send(List<Write> round) {
    List<Future<Response>> replies = round.stream().map(write -> write.send(true)).toList();
    replicas
        .confirm()
        .onSuccess(
            confirmed -> {
              replicating = confirmed;
              for (int i = 0; i < round.size(); i++) {
                settle(round.get(i), replies.get(i), confirmed);
              }
              endRound();
            });
  }

  private void probe(List<Write> round) {
    Future<Response> probe = round.get(0).probe();
    replicas
        .confirm()
        .onSuccess(
            confirmed -> {
              replicating = confirmed && probe.succeeded();
              if (probe.cause() instanceof ErrorReply error) {
                round.remove(0).failed(error);
              }
              if (confirmed) {
                waiting.addAll(0, round);
              } else {
                round.forEach(write -> write.notSent("Too few Redis replicas are up to date."));
              }
              endRound();
            });
  }
}
