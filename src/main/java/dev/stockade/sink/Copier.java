package dev.stockade.sink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.stockade.inventory.Refusal;
import dev.stockade.sink.Tables.Copy;
import dev.stockade.store.Catalog;
import dev.stockade.store.FeedReader;
import dev.stockade.store.SinkReports;
import dev.stockade.store.SinkReports.Progress;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compares PostgreSQL with Redis, round after round, and gives a turn to each sale that differs.
 * Every round starts from what the two of them say, so a crash, a restore, a failover and a second
 * sink all need no handling of their own. It belongs to one event loop.
 */
final class Copier {
  private static final Logger log = LoggerFactory.getLogger(Copier.class);
  private static final long LEAST_PAUSE_MILLIS = 200;
  private static final int LOOKS_AT_ONCE = 100;

  private final Vertx vertx;
  private final PostgresUrl postgres;
  private final Catalog catalog;
  private final FeedReader feed;
  private final SinkReports reports;
  private final Backlog backlog;
  private final Troubles troubles = new Troubles();
  private final Turns turns;
  private @Nullable Tables tables;
  // Remembered, so that the lag is still measured while PostgreSQL is down.
  private String sinkId = "";
  // Remembered, so that copying goes on while the catalog's shard is down.
  private List<String> listed = List.of();
  private boolean ready;
  private boolean stopped;

  Copier(StoreContext store, PostgresUrl postgres) {
    this.postgres = postgres;
    vertx = store.vertx();
    catalog = new Catalog(store);
    feed = new FeedReader(store);
    reports = new SinkReports(store);
    backlog = new Backlog(store.metrics());
    turns = new Turns(vertx, troubles);
  }

  void start() {
    if (stopped) {
      return;
    }
    troubles
        .watch("use " + postgres, readCopies())
        .otherwise(List.of())
        .compose(copies -> troubles.watch("check every sale", round(copies)))
        // A millisecond for each sale keeps thousands of idle ones from being a load on Redis.
        .onComplete(
            any -> vertx.setTimer(Math.max(LEAST_PAUSE_MILLIS, listed.size()), id -> start()));
  }

  void stop() {
    stopped = true;
  }

  /** Whether it has reached both servers, and holds back deletions. */
  boolean isReady() {
    return ready;
  }

  private Future<List<Copy>> readCopies() {
    Future<Tables> opening =
        tables != null
            ? Future.succeededFuture(tables)
            : Tables.open(vertx, postgres, Turns.AT_ONCE + 1);
    return opening.compose(
        open ->
            open.liveCopies()
                .onSuccess(
                    copies -> {
                      tables = open;
                      sinkId = open.sinkId();
                      backlog.noteStopped(copies);
                    })
                .onFailure(
                    cause -> {
                      tables = null;
                      open.close();
                    }));
  }

  private Future<?> round(List<Copy> copies) {
    Map<String, List<Copy>> copiesBySale =
        copies.stream().collect(groupingBy(copy -> copy.bookmark().sale()));
    Future<?> listing = register().compose(done -> catalog.all()).onSuccess(ids -> listed = ids);
    return regardless(
        listing,
        () -> {
          Set<String> sales = new HashSet<>(listed);
          sales.addAll(copiesBySale.keySet());
          backlog.forgetAllBut(sales);
          return lookAtAll(List.copyOf(sales), copiesBySale);
        });
  }

  private Future<?> register() {
    if (tables == null) {
      return Future.succeededFuture();
    }
    return reports
        .register(sinkId, postgres.toString())
        .onSuccess(
            registered -> {
              if (!ready) {
                log.info("Ready, as the sink {}", sinkId);
              }
              ready = true;
            });
  }

  private Future<?> lookAtAll(List<String> sales, Map<String, List<Copy>> copies) {
    int now = Math.min(LOOKS_AT_ONCE, sales.size());
    Future<?> looks =
        Future.join(
            sales.subList(0, now).stream()
                .map(sale -> look(sale, copies.getOrDefault(sale, List.of())))
                .toList());
    return now == sales.size()
        ? looks
        : regardless(looks, () -> lookAtAll(sales.subList(now, sales.size()), copies));
  }

  private Future<?> look(String sale, List<Copy> copies) {
    return reports
        .progress(sinkId, sale)
        .compose(
            outcome ->
                outcome.match(
                    progress -> follow(sale, progress, copies),
                    refusal -> {
                      if (refusal.code() != Refusal.Code.SALE_NOT_FOUND) {
                        return Future.failedFuture(sale + ": " + refusal.detail());
                      }
                      backlog.behind(sale, 0);
                      return markDeleted(copies);
                    }));
  }

  private Future<Void> follow(String sale, Progress progress, List<Copy> copies) {
    backlog.behind(sale, progress.latestSeq() - progress.reportedSeq());
    Tables open = tables;
    if (open == null || (copies.size() == 1 && isSettled(copies.get(0), progress))) {
      return Future.succeededFuture();
    }
    Instant createdAt = progress.saleCreatedAt();
    return markDeleted(
            copies.stream()
                .filter(copy -> !copy.bookmark().saleCreatedAt().equals(createdAt))
                .toList())
        .onSuccess(marked -> turns.request(new Turn(feed, reports, open, sale, createdAt)));
  }

  // Equal lengths are not enough: after a failover, only the report vouches for the events.
  private static boolean isSettled(Copy copy, Progress progress) {
    if (!copy.bookmark().saleCreatedAt().equals(progress.saleCreatedAt())) {
      return false;
    }
    return copy.stoppedReason() != null
        ? progress.reportedSeq() == 0
        : copy.bookmark().seq() == progress.latestSeq()
            && progress.reportedSeq() == progress.latestSeq();
  }

  // The copies were read before Redis was asked, so none can be of a sale created since.
  private Future<Void> markDeleted(List<Copy> copies) {
    return Future.all(
            copies.stream()
                .map(copy -> requireNonNull(tables).markDeleted(copy.bookmark()))
                .toList())
        .mapEmpty();
  }

  /** Runs the second step even if the first fails, and fails if either does. */
  private static Future<?> regardless(Future<?> first, Supplier<Future<?>> second) {
    return first.transform(any -> Future.join(first, second.get()));
  }
}
