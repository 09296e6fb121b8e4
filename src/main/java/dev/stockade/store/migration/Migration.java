package dev.stockade.store.migration;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Ids;
import dev.stockade.redis.Call;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.Script;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.RulesCodec;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One runner's work on one sale. It converts the old feed from its start, a page in each step.
 *
 * <p>A step is one script call. It writes the new data, deletes the old, and stores the progress,
 * but only if the progress is still what the runner knew. So a runner can die at any time, several
 * can run at once, and a failover only undoes whole steps.
 */
final class Migration {
  private static final Logger log = LoggerFactory.getLogger(Migration.class);
  private static final Script OPEN = Script.load("migration/open");
  private static final Script READ_EVENTS = Script.load("migration/read-events");
  private static final Script READ_RECORDS = Script.load("migration/read-records");
  private static final Script WRITE = Script.load("migration/write");
  private static final Script FINISH = Script.load("migration/finish");
  private static final int ANY_TYPE = 0;
  private static final long LOG_EVERY_NANOS = TimeUnit.SECONDS.toNanos(2);

  /**
   * What a step has left: the sale is migrated, or another step can follow, at once or after a
   * pause.
   */
  enum Next {
    DONE,
    STEP,
    PAUSE
  }

  /** Another runner has taken a step or the lease, or a failover has undone a step. */
  private static final class OvertakenException extends RuntimeException {
    OvertakenException() {
      super(null, null, false, false);
    }
  }

  private final RedisClient redis;
  private final String sale;
  private final List<String> keys;
  private final String runner;
  private final Map<String, String> seedsByCommitment = new HashMap<>();
  private @Nullable OldSale old;
  private MigrationProgress progress = MigrationProgress.start();
  private long eventsLeft;
  private long eventsSearched;
  private long loggedAt = System.nanoTime();

  Migration(RedisClient redis, String sale, List<String> keys, String runner) {
    this.runner = runner;
    this.redis = redis;
    this.sale = sale;
    this.keys = keys;
  }

  /** As the latest step found it. */
  long eventsLeft() {
    return eventsLeft;
  }

  /** After a failure, the next step finds out where the sale stands. */
  Future<Next> step() {
    Future<Next> step =
        old == null
            ? open()
            : eventsLeft == 0
                ? finish(old)
                : eventsSearched < eventsLeft ? searchForSeeds(old) : convertPage(old);
    return step.recover(
        cause -> {
          old = null;
          return cause instanceof OvertakenException
              ? Future.succeededFuture(Next.PAUSE)
              : Future.failedFuture(cause);
        });
  }

  private Future<Next> open() {
    progress = MigrationProgress.start();
    return read(OPEN, none -> {})
        .map(
            reply -> {
              if (reply.get(0).toString().equals("done")) {
                return Next.DONE;
              }
              eventsLeft = reply.get(1).toLong();
              if (reply.get(0).toString().equals("busy")) {
                return Next.PAUSE;
              }
              progress = MigrationProgress.decode(reply.get(2).toBytes());
              old = new OldSale(reply.get(3).toBytes(), reply.get(5));
              eventsSearched = 0;
              learn(reply.get(4).toString());
              log.info(
                  "Migrating sale {} to this release's format: {} events to go", sale, eventsLeft);
              return Next.STEP;
            });
  }

  /** A lot needs its queue's seed. Of a queue that was removed, only a later event has that. */
  private Future<Next> searchForSeeds(OldSale of) {
    return read(READ_EVENTS, request -> request.arg(eventsSearched).arg(OldEvent.QUEUE_DRAWN))
        .map(
            reply -> {
              for (byte[] draw : eventsOf(reply)) {
                learn(
                    requireNonNull(((OldEvent.OfSale) OldEvent.read(draw, of.catalogue())).seed()));
              }
              eventsSearched += reply.get(1).toLong();
              return Next.STEP;
            });
  }

  private Future<Next> convertPage(OldSale of) {
    return read(READ_EVENTS, request -> request.arg(0).arg(ANY_TYPE))
        .map(reply -> new OldPage(sale, of, eventsOf(reply)))
        .compose(
            page ->
                read(READ_RECORDS, page::askForRecords)
                    .map(records -> page.convert(records, progress, seedsByCommitment)))
        .compose(page -> write(WRITE, page.arguments()).map(written -> advanceTo(page.progress())));
  }

  private Next advanceTo(MigrationProgress next) {
    eventsLeft -= next.seq() - progress.seq();
    progress = next;
    if (System.nanoTime() - loggedAt > LOG_EVERY_NANOS) {
      loggedAt = System.nanoTime();
      log.info(
          "Migrating sale {}: {} of {} events done", sale, next.seq(), next.seq() + eventsLeft);
    }
    return Next.STEP;
  }

  private Future<Next> finish(OldSale of) {
    Catalogue catalogue = of.catalogue();
    byte[] fields =
        new Packer()
            .field("entries", catalogue.encode(catalogue.entries()))
            .field("shares", catalogue.sharesCapacity())
            .field("rules", RulesCodec.encode(of.rules()))
            .field("terms", RulesCodec.encodeTerms(of.rules()))
            .field("commitment", of.rules().commitment())
            .field("seeds", progress.seeds())
            .field("draw", (long) progress.draw())
            .field("drawnAt", progress.drawnAt())
            .field("seq", progress.seq())
            .field("mark", progress.mark())
            .toBytes();
    return write(FINISH, request -> request.arg(fields))
        .map(
            finished -> {
              log.info("Migrated sale {}, with {} events", sale, progress.seq());
              return Next.DONE;
            });
  }

  private void learn(String seed) {
    seedsByCommitment.put(Ids.commitment(seed), seed);
  }

  /** A reply with no events means that the feed has changed under this runner. */
  private static List<byte[]> eventsOf(Response reply) {
    if (reply.get(1).toLong() == 0) {
      throw new OvertakenException();
    }
    return reply.stream().skip(2).map(Response::toBytes).toList();
  }

  private Future<Response> read(Script script, Consumer<Request> arguments) {
    return redis
        .immediately(call(script, arguments), redis.newDeadline())
        .map(Migration::unlessOvertaken);
  }

  // Waiting for the replicas keeps a large sale from running so far ahead that they drop out.
  private Future<Response> write(Script script, Consumer<Request> arguments) {
    return redis
        .durably(call(script, arguments), redis.newDeadline())
        .map(Migration::unlessOvertaken);
  }

  private Call.OfScript call(Script script, Consumer<Request> arguments) {
    byte[] known = progress.encode();
    return new Call.OfScript(
        script, keys, request -> arguments.accept(request.arg(runner).arg(known)));
  }

  private static Response unlessOvertaken(Response reply) {
    if (reply.get(0).toString().equals("overtaken")) {
      throw new OvertakenException();
    }
    return reply;
  }
}
