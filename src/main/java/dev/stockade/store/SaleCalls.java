package dev.stockade.store;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.Script;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the scripts that open a transaction on a sale: see lua/lib/transaction.lua. It tells each
 * what this instance knows of the sale, and repeats a call that found that out of date.
 */
public final class SaleCalls {
  public static final Script READ = Script.load("sale/read");

  private static final Logger log = LoggerFactory.getLogger(SaleCalls.class);

  /** A script's reply, and the setup that held while it ran. */
  public record Reply(Setup setup, Response response) {
    /** Its reading, or the refusal of the whole call. */
    public <R> Outcome<R> orRefusal(Function<Response, R> read) {
      return Refusals.isSuccess(response)
          ? Outcome.done(read.apply(response))
          : Outcome.refused(Refusals.read(response, setup.catalogue()));
    }
  }

  private final StoreContext context;
  private final SaleMemory memory;
  private final Map<String, Future<Outcome<Setup>>> loads = new HashMap<>();

  SaleCalls(StoreContext context) {
    this.context = context;
    memory = SaleMemory.of(context.vertx(), context.keys());
  }

  /** Runs a script whose arguments do not depend on the sale's setup. */
  public Future<Response> run(
      Script script,
      String sale,
      Durability durability,
      Consumer<Request> arguments,
      Deadline deadline) {
    return send(script, sale, durability, arguments, "", deadline)
        .compose(
            answer ->
                isOutOfDate(answer.reply())
                    ? inDoubtIf(
                        answer.repeated(), run(script, sale, durability, arguments, deadline))
                    : Future.succeededFuture(answer.reply()));
  }

  /**
   * Runs a script with arguments that are packed by the sale's setup. It refuses if there is none.
   */
  public Future<Outcome<Reply>> runWithSetup(
      Script script,
      String sale,
      Durability durability,
      Function<Setup, Consumer<Request>> packing,
      Deadline deadline) {
    Setup known = memory.setup(sale);
    return known != null
        ? runWith(known, script, durability, packing, deadline)
        : Refusals.then(
            load(sale, null, deadline),
            setup -> runWith(setup, script, durability, packing, deadline));
  }

  /** Reads a sale with all its items. */
  public Future<Outcome<Snapshot>> readWhole(
      String sale, Durability durability, Deadline deadline) {
    return read(sale, durability, memory.setup(sale), "all", deadline);
  }

  /** Reads a snapshot that has a catalogue, and keeps its setup for later calls. */
  public Snapshot learn(String sale, Response reply, @Nullable Setup known) {
    Snapshot snapshot = Snapshot.read(sale, reply, known);
    remember(snapshot.setup());
    return snapshot;
  }

  public void remember(Setup setup) {
    memory.keep(setup);
  }

  /** The sales of which this instance has acknowledged events. */
  public List<String> acknowledgedSales() {
    return memory.acknowledgedSales();
  }

  /** Tells the operator that a sale has paused itself. */
  public void reportLoss(String sale) {
    context.metrics().redisLostData();
    log.error(
        "Redis has lost acknowledged changes to sale {}. It is paused, or will be when it is created again. Check its counts against your orders, then resume it with PATCH {\"paused\": false}",
        sale);
  }

  private Future<Outcome<Reply>> runWith(
      Setup setup,
      Script script,
      Durability durability,
      Function<Setup, Consumer<Request>> packing,
      Deadline deadline) {
    String sale = setup.sale();
    return send(script, sale, durability, packing.apply(setup), setup.version(), deadline)
        .compose(
            answer ->
                isOutOfDate(answer.reply())
                    ? inDoubtIf(
                        answer.repeated(),
                        Refusals.then(
                            load(sale, setup, deadline),
                            fresh -> runWith(fresh, script, durability, packing, deadline)))
                    : Future.succeededFuture(Outcome.done(new Reply(setup, answer.reply()))));
  }

  private Future<RedisClient.Answer> send(
      Script script,
      String sale,
      Durability durability,
      Consumer<Request> arguments,
      String version,
      Deadline deadline) {
    String acknowledged = memory.mark(sale);
    return context
        .send(
            script,
            sale,
            durability,
            arguments.andThen(request -> request.arg(version).arg(acknowledged)),
            deadline)
        .map(
            answer -> {
              Response reply = answer.reply();
              String word = reply.get(0).toString();
              if (word.equals("data-loss")) {
                reportLoss(sale);
              } else if (word.equals("sale-not-found")) {
                memory.forgetSetup(sale);
              } else if (word.equals("ok")
                  && durability == Durability.DURABLE
                  && !reply.get(2).toString().isEmpty()) {
                memory.acknowledge(sale, reply.get(2).toString());
              }
              return answer;
            });
  }

  /** A crowd that finds a setup out of date shares one read of the new one. */
  private Future<Outcome<Setup>> load(String sale, @Nullable Setup outOfDate, Deadline deadline) {
    Setup known = memory.setup(sale);
    if (known != null && outOfDate != null && !known.version().equals(outOfDate.version())) {
      return Future.succeededFuture(Outcome.done(known));
    }
    Future<Outcome<Setup>> underWay = loads.get(sale);
    if (underWay != null) {
      return underWay
          .timeout(Math.max(1, deadline.remainingMillis()), TimeUnit.MILLISECONDS)
          .recover(
              cause ->
                  Future.failedFuture(
                      cause instanceof TimeoutException
                          ? new UnavailableException("Redis did not answer in time.")
                          : cause));
    }
    Promise<Outcome<Setup>> loaded = Promise.promise();
    loads.put(sale, loaded.future());
    read(sale, Durability.IMMEDIATE, known, "", deadline)
        .map(outcome -> outcome.map(Snapshot::setup))
        .andThen(done -> loads.remove(sale))
        .onComplete(loaded);
    return loaded.future();
  }

  private Future<Outcome<Snapshot>> read(
      String sale, Durability durability, @Nullable Setup known, String items, Deadline deadline) {
    return run(
            READ,
            sale,
            durability,
            request -> request.arg(Snapshot.versionOf(known)).arg(items),
            deadline)
        .map(reply -> Refusals.orElse(reply, snapshot -> learn(sale, snapshot, known)));
  }

  private static boolean isOutOfDate(Response reply) {
    String word = reply.get(0).toString();
    return word.equals("stale") || word.equals("data-loss");
  }

  /**
   * If an attempt before the repeat may have run, a failure can no longer say that nothing was
   * done.
   */
  private static <T> Future<T> inDoubtIf(boolean mayHaveRun, Future<T> repeat) {
    return mayHaveRun
        ? repeat.recover(cause -> Future.failedFuture(StoreFaults.inDoubt(cause)))
        : repeat;
  }
}
