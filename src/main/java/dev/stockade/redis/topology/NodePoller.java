package dev.stockade.redis.topology;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.Dialer;
import dev.stockade.redis.connection.Reconnector;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks Sentinels or cluster nodes what they see, and keeps each one's latest report. */
final class NodePoller<R> {
  private static final Logger log = LoggerFactory.getLogger(NodePoller.class);
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(1_500);

  /** Makes a report, perhaps in the light of the same source's last one. */
  interface Question<R> {
    Future<R> ask(Address address, Connection connection, @Nullable R last);
  }

  private final class Source {
    final Address address;
    final Reconnector<Connection> line;
    @Nullable R report;
    long askedAt;
    boolean asking;
    String complaint = "";

    Source(Address address) {
      this.address = address;
      line = dialer.keepConnected(role, address);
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
                  complaint = "";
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
  private final Dialer dialer;
  private final Question<R> question;
  private final Runnable onReport;
  private final Map<Address, Source> sources = new LinkedHashMap<>();
  private int rotation;

  NodePoller(String role, Dialer dialer, Question<R> question, Runnable onReport) {
    this.role = role;
    this.dialer = dialer;
    this.question = question;
    this.onReport = onReport;
  }

  /** Asks at most so many of these addresses, in rotation, and forgets all other sources. */
  void ask(Set<Address> addresses, int most) {
    for (Source source : List.copyOf(sources.values())) {
      if (!addresses.contains(source.address)) {
        sources.remove(source.address);
        source.line.close();
      }
    }
    addresses.forEach(address -> sources.computeIfAbsent(address, Source::new));
    List<Source> all = List.copyOf(sources.values());
    for (int i = 0; i < Math.min(most, all.size()); i++) {
      rotation = (rotation + 1) % all.size();
      all.get(rotation).ask();
    }
  }

  List<R> freshReports() {
    List<R> reports = new ArrayList<>();
    for (Source source : sources.values()) {
      if (source.report != null && System.nanoTime() - source.askedAt < FRESH_NANOS) {
        reports.add(source.report);
      }
    }
    return reports;
  }

  /** What stands in the way of each source that gives no report. */
  List<String> complaints() {
    List<String> complaints = new ArrayList<>();
    for (Source source : sources.values()) {
      String cause = source.line.trouble().isEmpty() ? source.complaint : source.line.trouble();
      if (!cause.isEmpty()) {
        complaints.add(role + " " + source.address + ": it gives no report (" + cause + ")");
      }
    }
    return complaints;
  }

  void close() {
    ask(Set.of(), 0);
  }
}
