package dev.stockade.redis;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.fault.UnavailableException;
import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.ErrorReply;
import dev.stockade.redis.fitness.ServerWarnings;
import dev.stockade.redis.replication.Write;
import dev.stockade.tracing.Stage;
import dev.stockade.tracing.Timeline;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sees one call through to a reply or its deadline, sending it as often as that takes.
 *
 * <p>Each attempt has a lease, which its script checks against Redis's clock. An unanswered attempt
 * is repeated only once its lease is over, and no lease outlasts the deadline. So a delayed
 * original can overturn neither the answer to its repeat nor that to a client's retry after a 504.
 */
final class RetryingCall {
  private static final Script PROBE = Script.load("call/probe");
  private static final long RETRY_MILLIS = 20;
  private static final long PAUSE_MILLIS = 100;
  private static final int MOST_REDIRECTS = 3;

  /** Finds the link to a master, or null while there is none. */
  interface Links {
    @Nullable MasterLink to(Address master);
  }

  private final RedisContext context;
  private final Links links;
  private final boolean durable;
  private final Deadline deadline;
  private final Promise<Response> result = Promise.promise();
  private Call call;
  private String obstacle = "Redis did not answer in time.";
  private @Nullable Address redirect;
  private int redirects;
  private boolean asking;
  private boolean withSource;
  private boolean awaitingReply;
  private boolean mayHaveRun;
  private long leaseEnd;
  private Stage stage = Stage.REDIS;
  private long stageBegan;

  RetryingCall(RedisContext context, Links links, Call call, boolean durable, Deadline deadline) {
    this.context = context;
    this.links = links;
    this.call = call;
    this.durable = durable;
    this.deadline = deadline;
  }

  Future<Response> start() {
    long timer =
        context.vertx().setTimer(Math.max(1, deadline.remainingMillis() + 1), id -> timeOut());
    stageBegan = deadline.timeline() == null ? 0 : System.nanoTime();
    attempt();
    return result
        .future()
        .onComplete(
            done -> {
              context.vertx().cancelTimer(timer);
              nextStage(stage);
            });
  }

  /** Puts the time since the last stage ended down to the present one. */
  private void nextStage(Stage next) {
    Timeline timeline = deadline.timeline();
    if (timeline != null) {
      stageBegan = timeline.lap(stage, stageBegan);
    }
    stage = next;
  }

  boolean isDurable() {
    return durable;
  }

  /** Whether an attempt may have run without its reply being used. */
  boolean mayHaveRun() {
    return mayHaveRun;
  }

  private void attempt() {
    if (giveUpIfLate() || deadline.remainingMillis() < 0) {
      return;
    }
    Address master = redirect != null ? redirect : context.topology().masterOf(call.key());
    MasterLink link = master == null ? null : links.to(master);
    if (link == null) {
      notSent("Redis cannot be reached.");
    } else {
      link.submit(this);
    }
  }

  /**
   * Ends a call that has done nothing while a clean refusal is still possible. True if it is over.
   */
  private boolean giveUpIfLate() {
    if (durable && !mayHaveRun && deadline.isNear()) {
      giveUp();
    }
    return result.future().isComplete();
  }

  Future<Response> sendOn(MasterLink link, Connection connection, boolean marked) {
    if (marked) {
      nextStage(Stage.REDIS);
    } else {
      stage = Stage.REDIS;
    }
    long sentAt = System.nanoTime();
    long leaseMillis = Math.min(context.settings().leaseMillis(), deadline.remainingMillis());
    Request request =
        call instanceof Call.OfScript script
            ? script.request(withSource, link.now() + leaseMillis, marked)
            : ((Call.OfCommand) call).request().apply(link.now());
    leaseEnd = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(leaseMillis);
    awaitingReply = true;
    return send(connection, request)
        .onSuccess(
            reply -> {
              context.metrics().redisAnswered(System.nanoTime() - sentAt);
              if (marked) {
                nextStage(Stage.REPLICAS);
              }
            });
  }

  /** This call as one attempt on a connection whose writes wait for replicas. */
  Write asWrite(MasterLink link, Connection connection) {
    // Until it is sent, it waits for the replicas to confirm earlier writes.
    stage = Stage.REPLICAS;
    return new Write() {
      @Override
      public boolean giveUpIfLate() {
        return RetryingCall.this.giveUpIfLate();
      }

      @Override
      public Future<Response> send(boolean marked) {
        return sendOn(link, connection, marked);
      }

      @Override
      public Future<Response> probe() {
        Call.OfScript probe = new Call.OfScript(PROBE, List.of(call.key()), none -> {});
        long notAfter = link.now() + context.settings().leaseMillis();
        return RetryingCall.this.send(connection, probe.request(true, notAfter, true));
      }

      @Override
      public void answered(Response reply) {
        RetryingCall.this.answered(link, reply);
      }

      @Override
      public void unconfirmed() {
        mayHaveRun = true;
        notSent("Too few Redis replicas are up to date.");
      }

      @Override
      public void notSent(String reason) {
        RetryingCall.this.notSent(reason);
      }

      @Override
      public void failed(Throwable cause) {
        RetryingCall.this.failed(link, cause);
      }
    };
  }

  private Future<Response> send(Connection connection, Request request) {
    if (asking) {
      connection.send(Request.cmd(Command.ASKING));
    }
    return connection.send(request);
  }

  void answered(MasterLink link, Response reply) {
    if (durable) {
      link.wrote();
    }
    result.tryComplete(reply);
  }

  void failed(MasterLink link, Throwable cause) {
    awaitingReply = false;
    if (cause instanceof ErrorReply error) {
      rejected(link, error);
    } else if (durable) {
      mayHaveRun = true;
      obstacle = "The connection to Redis was lost.";
      retryIn(TimeUnit.NANOSECONDS.toMillis(leaseEnd - System.nanoTime()) + 2);
    } else {
      notSent("The connection to Redis was lost.");
    }
  }

  /** This attempt did nothing. A call that none of its attempts can have run soon gives up. */
  void notSent(String reason) {
    awaitingReply = false;
    obstacle = reason;
    if (!(durable && mayHaveRun)
        && deadline.elapsedMillis() >= context.settings().patienceMillis()) {
      giveUp();
    } else {
      retryIn(RETRY_MILLIS);
    }
  }

  private void rejected(MasterLink link, ErrorReply error) {
    switch (error.kind()) {
      case "NOSCRIPT" -> {
        // EVAL with the same keys reaches the same node, and refills its cache.
        withSource = true;
        attempt();
      }
      case "MOVED", "ASK" -> follow(error);
      case "OOM" -> {
        ServerWarnings.refused(link.address(), error);
        admitWhenFull();
      }
      case "LATE" -> {
        link.clockRead(Long.parseLong(error.word(1)));
        attempt();
      }
      case "READONLY" -> {
        link.close("it is no longer a master");
        notSent("Redis is changing masters.");
      }
      case "TRYAGAIN" -> notSent("Redis refuses to run it (TRYAGAIN).");
      case "CLUSTERDOWN",
          "LOADING",
          "MASTERDOWN",
          "BUSY",
          "NOREPLICAS",
          "MISCONF",
          "NOAUTH",
          "NOPERM" -> {
        ServerWarnings.refused(link.address(), error);
        notSent("Redis refuses to run it (" + error.kind() + ").");
      }
      default -> {
        if (error.isDeniedInScript()) {
          ServerWarnings.refused(link.address(), error);
        }
        result.tryFail(error);
      }
    }
  }

  private void follow(ErrorReply error) {
    Address target = context.topology().resolve(Address.parse(error.word(2)));
    if (target == null || ++redirects > MOST_REDIRECTS) {
      notSent("Redis is moving the data.");
    } else {
      redirect = target;
      asking = error.kind().equals("ASK");
      attempt();
    }
  }

  private void admitWhenFull() {
    if (call instanceof Call.OfScript full && full.script().whenFull() != null) {
      call = new Call.OfScript(full.script().whenFull(), full.keys(), full.arguments());
      attempt();
    } else {
      notSent("Redis is out of memory.");
    }
  }

  private void retryIn(long millis) {
    redirect = null;
    redirects = 0;
    asking = false;
    context.vertx().setTimer(Math.max(1, millis), id -> attempt());
  }

  private void timeOut() {
    if (awaitingReply && deadline.remainingMillis() < -PAUSE_MILLIS) {
      // This process stood still, and the reply may be lying in its socket.
      context.vertx().setTimer(PAUSE_MILLIS, id -> giveUp());
    } else {
      giveUp();
    }
  }

  private void giveUp() {
    boolean inDoubt = durable && (mayHaveRun || awaitingReply);
    result.tryFail(
        inDoubt ? new OutcomeUnknownException(obstacle) : new UnavailableException(obstacle));
  }
}
