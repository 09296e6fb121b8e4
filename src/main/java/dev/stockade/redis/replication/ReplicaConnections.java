package dev.stockade.redis.replication;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.Dialer;
import dev.stockade.redis.connection.Info;
import dev.stockade.redis.connection.Reconnector;
import dev.stockade.redis.topology.Replica;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks replicas themselves how far they have come, where their master's list cannot say. */
final class ReplicaConnections {
  private final class Line {
    final Reconnector<Connection> reconnector;
    Future<Info> answer = Future.failedFuture("It has not been asked");
    @Nullable Position reached;

    Line(Address address) {
      reconnector = dialer.keepConnected("Redis replica", address);
    }

    Future<Info> ask() {
      if (answer.isComplete()) {
        Connection connection = reconnector.get();
        answer =
            connection == null
                ? Future.failedFuture("It cannot be reached")
                : Info.ask(connection, "replication").map(this::note);
      }
      return answer;
    }

    private Info note(Info replication) {
      reached = Position.of(replication);
      return replication;
    }
  }

  private final Dialer dialer;
  private final Map<Address, Line> lines = new HashMap<>();
  private boolean closed;

  ReplicaConnections(Dialer dialer) {
    this.dialer = dialer;
  }

  /** Its INFO replication. A question that is still open is not asked again. */
  Future<Info> ask(Replica replica) {
    return closed
        ? Future.failedFuture("The link to its master is closed")
        : lines.computeIfAbsent(replica.address(), Line::new).ask();
  }

  /** Whether it has said that it has this write. */
  boolean has(Replica replica, Position write) {
    Line line = lines.get(replica.address());
    return line != null && line.reached != null && line.reached.includes(write);
  }

  /** Hangs up on all others. */
  void keep(List<Replica> replicas) {
    List<Address> kept = replicas.stream().map(Replica::address).toList();
    lines.forEach(
        (address, line) -> {
          if (!kept.contains(address)) {
            line.reconnector.close();
          }
        });
    lines.keySet().retainAll(kept);
  }

  void close() {
    closed = true;
    keep(List.of());
  }
}
