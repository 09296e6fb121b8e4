package dev.stockade.sink;

import static java.util.stream.Collectors.groupingBy;

import dev.stockade.follow.Destination;
import dev.stockade.follow.Follower;
import dev.stockade.follow.ReadScheduler;
import dev.stockade.follow.ReadTask;
import dev.stockade.follow.RetryLog;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.feed.FollowerReports;
import dev.stockade.store.feed.FollowerReports.Progress;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL as the destination of the feeds. It keeps its positions there, beside the rows. */
public final class Sink implements Destination {
  private final StoreContext store;
  private final PostgresUrl postgres;
  private final @Nullable String predecessor;
  private final FeedReader feed;
  private final FollowerReports reports;
  private final StoppedSales stoppedSales;
  private final ReadScheduler rotation;
  private final RetryLog troubles = new RetryLog();
  private boolean closed;
  private @Nullable Database database;
  private @Nullable Tables tables;
  // Remembered, so that the lag is still measured while PostgreSQL is down.
  private String id = "";
  // Read before Redis is asked, so none can be of a sale created since.
  private Map<String, List<Copy>> copiesBySale = Map.of();

  private Sink(StoreContext store, PostgresUrl postgres, @Nullable String predecessor) {
    this.store = store;
    this.postgres = postgres;
    this.predecessor = predecessor;
    feed = new FeedReader(store);
    reports = new FollowerReports(store);
    stoppedSales = new StoppedSales(store.metrics());
    rotation = new ReadScheduler(store.vertx(), "copy");
  }

  /** The predecessor is an installation whose database it may take over. */
  public static Follower follower(
      StoreContext store, PostgresUrl postgres, @Nullable String predecessor) {
    Follower follower = new Follower(store, new Sink(store, postgres, predecessor));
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
    if (id.isEmpty()) {
      return Future.succeededFuture(false);
    }
    // Even while it cannot copy: a Redis that came back empty must hold back deletions too.
    return reports.register(id, postgres.toString()).compose(registered -> isAttached());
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
    SaleCopier copier = new SaleCopier(reports, open, sale, progress.saleCreatedAt());
    return predecessors.onSuccess(done -> rotation.request(new ReadTask(feed, sale, copier)));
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
    closed = true;
    disconnect();
    return Future.succeededFuture();
  }

  private Future<List<Copy>> readCopies() {
    return (tables != null ? Future.succeededFuture(tables) : connect())
        .compose(Tables::liveCopies)
        .onSuccess(stoppedSales::update)
        .onFailure(cause -> disconnect());
  }

  private Future<Tables> connect() {
    return Installation.identify(store, predecessor)
        .compose(
            installation -> {
              if (closed) {
                return Future.failedFuture("the sink has stopped");
              }
              database = new Database(store.vertx(), postgres, ReadScheduler.AT_ONCE + 1);
              return SchemaUpgrade.run(store, database, installation);
            })
        .onSuccess(
            open -> {
              tables = open;
              id = open.identity().sink();
            });
  }

  private void disconnect() {
    if (database != null) {
      database.close();
    }
    database = null;
    tables = null;
  }

  /** Disconnects if Redis is no longer the database's owner, and the next round logs why. */
  private Future<Boolean> isAttached() {
    return tables == null
        ? Future.succeededFuture(false)
        : Installation.isStill(store, tables.identity().installation())
            .onSuccess(
                attached -> {
                  if (!attached) {
                    disconnect();
                  }
                });
  }

  private Stream<Copy> copiesOf(String sale) {
    return copiesBySale.getOrDefault(sale, List.of()).stream();
  }

  private Future<?> markDeleted(Tables open, Stream<Copy> copies) {
    List<Bookmark> gone = copies.map(Copy::bookmark).toList();
    if (gone.isEmpty()) {
      return Future.succeededFuture();
    }
    // Redis may have lost everything since the round began, and that is no deletion.
    return isAttached()
        .compose(
            attached ->
                attached
                    ? Future.all(gone.stream().map(open::markDeleted).toList())
                    : Future.succeededFuture());
  }
}
