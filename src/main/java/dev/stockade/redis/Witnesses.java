package dev.stockade.redis;

import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks Sentinels or cluster nodes what they see, and keeps each one's latest report. */
final class Witnesses<R> {
  private static final Logger log = LoggerFactory.getLogger(Witnesses.class);
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(1_500);

  /** Makes a report, perhaps in the light of the same witness's last one. */
  interface Question<R> {
    Future<R> ask(Address address, Connection connection, @Nullable R last);
  }

  private final class Witness {
    final Address address;
    final Redial<Connection> line;
    @Nullable R report;
    long askedAt;
    boolean asking;
    String complaint = "";

    Witness(Address address) {
      this.address = address;
      line =
          new Redial<>(
              role + " " + address,
              () -> dial.apply(address),
              Connection::closed,
              Connection::close);
    }

    void ask() {
      Connection connection = line.get();
      if (connection == null || asking) {
        return;
      }
      asking = true;
      // A report is as old as its question: a slow one must not pass for fresh.
      long now = System.nanoTime();
      question
          .ask(address, connection, report)
          .onComplete(
              result -> {
                asking = false;
                if (result.succeeded()) {
                  report = result.result();
                  askedAt = now;
                  onReport.run();
                } else if (connection.isOpen()
                    && !complaint.equals(Connection.describe(result.cause()))) {
                  complaint = Connection.describe(result.cause());
                  log.warn("{} {} says: {}", role, address, complaint);
                }
              });
    }
  }

  private final String role;
  private final Function<Address, Future<Connection>> dial;
  private final Question<R> question;
  private final Runnable onReport;
  private final Map<Address, Witness> witnesses = new LinkedHashMap<>();
  private int rotation;

  Witnesses(
      String role,
      Function<Address, Future<Connection>> dial,
      Question<R> question,
      Runnable onReport) {
    this.role = role;
    this.dial = dial;
    this.question = question;
    this.onReport = onReport;
  }

  /** Asks at most so many of these addresses, in rotation, and forgets all other witnesses. */
  void ask(Set<Address> addresses, int most) {
    for (Witness witness : List.copyOf(witnesses.values())) {
      if (!addresses.contains(witness.address)) {
        witnesses.remove(witness.address);
        witness.line.close();
      }
    }
    addresses.forEach(address -> witnesses.computeIfAbsent(address, Witness::new));
    List<Witness> all = List.copyOf(witnesses.values());
    for (int i = 0; i < Math.min(most, all.size()); i++) {
      rotation = (rotation + 1) % all.size();
      all.get(rotation).ask();
    }
  }

  List<R> freshReports() {
    List<R> reports = new ArrayList<>();
    for (Witness witness : witnesses.values()) {
      if (witness.report != null && System.nanoTime() - witness.askedAt < FRESH_NANOS) {
        reports.add(witness.report);
      }
    }
    return reports;
  }

  void close() {
    ask(Set.of(), 0);
  }
}
