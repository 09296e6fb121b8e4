package dev.stockade.sink;

import static java.util.stream.Collectors.groupingBy;

import dev.stockade.follow.Destination;
import dev.stockade.follow.Follower;
import dev.stockade.follow.ReadScheduler;
import dev.stockade.follow.ReadTask;
import dev.stockade.follow.RetryLog;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.feed.FollowerReports;
import dev.stockade.store.feed.FollowerReports.Progress;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL as the destination of the feeds. It keeps its positions there, beside the rows. */
public final class Sink implements Destination {
  private final Vertx vertx;
  private final PostgresUrl postgres;
  private final FeedReader feed;
  private final FollowerReports reports;
  private final StoppedSales stoppedSales;
  private final ReadScheduler rotation;
  private final RetryLog troubles = new RetryLog();
  private @Nullable Tables tables;
  // Remembered, so that the lag is still measured while PostgreSQL is down.
  private String id = "";
  // Read before Redis is asked, so none can be of a sale created since.
  private Map<String, List<Copy>> copiesBySale = Map.of();

  private Sink(StoreContext store, PostgresUrl postgres) {
    this.postgres = postgres;
    vertx = store.vertx();
    feed = new FeedReader(store);
    reports = new FollowerReports(store);
    stoppedSales = new StoppedSales(store.metrics());
    rotation = new ReadScheduler(vertx, "copy");
  }

  public static Follower follower(StoreContext store, PostgresUrl postgres) {
    Follower follower = new Follower(store, new Sink(store, postgres));
    store
        .metrics()
        .gauge(
            "stockade.sink.lag.events",
            "Events that PostgreSQL does not have yet, in the sales that are being copied",
            follower::lag);
    return follower;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public Future<Set<String>> beginRound() {
    return troubles
        .watch("use " + postgres, readCopies())
        .otherwise(List.of())
        .map(
            copies -> {
              copiesBySale = copies.stream().collect(groupingBy(Copy::sale));
              return copiesBySale.keySet();
            });
  }

  @Override
  public Future<Boolean> register() {
    return tables == null
        ? Future.succeededFuture(false)
        : reports.register(id, postgres.toString()).map(true);
  }

  @Override
  public Future<?> saleFound(String sale, Progress progress) {
    Tables open = tables;
    if (open == null) {
      return Future.succeededFuture();
    }
    Copy copy = copiesOf(sale).filter(any -> any.isOf(progress)).findAny().orElse(null);
    Future<?> predecessors = markDeleted(open, copiesOf(sale).filter(any -> !any.isOf(progress)));
    if (copy != null && copy.isUpToDate(progress)) {
      return predecessors;
    }
    // A sink of schema 1 reported what it had. A deletion must not go by that while this sale waits
    // for its stint.
    Future<?> withdrawn =
        copy != null && copy.needsFilling() && progress.reportedSeq() >= copy.bookmark().seq()
            ? reports.report(id, copy.complete())
            : Future.succeededFuture();
    SaleCopier copier = new SaleCopier(feed, reports, open, sale, progress.saleCreatedAt());
    return Future.all(predecessors, withdrawn)
        .onSuccess(done -> rotation.request(new ReadTask(feed, sale, copier)));
  }

  @Override
  public Future<?> saleGone(String sale) {
    return tables == null ? Future.succeededFuture() : markDeleted(tables, copiesOf(sale));
  }

  @Override
  public boolean hasStopped(String sale) {
    return stoppedSales.contains(sale);
  }

  /** A page commits whole or not at all, so there is nothing to finish. */
  @Override
  public Future<?> close() {
    rotation.stop();
    troubles.stop();
    return Future.succeededFuture();
  }

  private Future<List<Copy>> readCopies() {
    Future<Tables> opening =
        tables != null
            ? Future.succeededFuture(tables)
            : Tables.open(vertx, postgres, ReadScheduler.AT_ONCE + 1);
    return opening.compose(
        open ->
            open.liveCopies()
                .onSuccess(
                    copies -> {
                      tables = open;
                      id = open.sinkId();
                      stoppedSales.update(copies);
                    })
                .onFailure(
                    cause -> {
                      tables = null;
                      open.close();
                    }));
  }

  private Stream<Copy> copiesOf(String sale) {
    return copiesBySale.getOrDefault(sale, List.of()).stream();
  }

  private static Future<?> markDeleted(Tables tables, Stream<Copy> copies) {
    return Future.all(copies.map(copy -> tables.markDeleted(copy.bookmark())).toList());
  }
}
