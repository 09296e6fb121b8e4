package dev.stockade.rush;

import dev.stockade.fault.Deadline;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends a crowd's requests to one sale, from one event loop. Those that are made together leave in
 * batches, which take the URLs in turn. Each request is repeated until it gets a yes or a no.
 */
public final class SaleClient {
  private static final long RETRY_MILLIS = 100;

  /**
   * Where the sale is, and how to call it.
   *
   * @param patience how long a request that gets neither a yes nor a no is sent again
   * @param batchSize the most requests in one batch
   */
  public record Settings(
      List<String> urls,
      @Nullable String authorization,
      String sale,
      Duration patience,
      int batchSize) {}

  private record Call(Request request, Deadline patience, Promise<Reply> reply) {}

  private final Vertx vertx;
  private final Settings settings;
  private final List<Target> targets;
  private List<Call> unsent = new ArrayList<>();
  private int next;
  private long resent;
  private @Nullable String lastFailure;

  public SaleClient(Vertx vertx, Settings settings, int connections) {
    this.vertx = vertx;
    this.settings = settings;
    HttpClient http = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(connections));
    targets = settings.urls.stream().map(url -> new Target(url, http, settings)).toList();
  }

  public long resent() {
    return resent;
  }

  /** What the last request to be given up had met, or null when each got a yes or a no. */
  public @Nullable String lastFailure() {
    return lastFailure;
  }

  /** Fails only when it has run out of patience. */
  Future<Reply> ask(Request request) {
    Call call = new Call(request, Deadline.in(settings.patience), Promise.promise());
    enqueue(call);
    return call.reply.future();
  }

  Future<Reply> changeSale(JsonObject change) {
    Promise<Reply> reply = Promise.promise();
    changeSale(change, Deadline.in(settings.patience), reply);
    return reply.future();
  }

  private void changeSale(JsonObject change, Deadline patience, Promise<Reply> reply) {
    Target target = nextTarget();
    target
        .send(HttpMethod.PATCH, "", null, change)
        .onComplete(
            result ->
                settle(target, result, patience, reply, () -> changeSale(change, patience, reply)));
  }

  private void enqueue(Call call) {
    unsent.add(call);
    if (unsent.size() == settings.batchSize) {
      flush();
    } else if (unsent.size() == 1) {
      vertx.runOnContext(afterThisTurn -> flush());
    }
  }

  private void flush() {
    if (unsent.isEmpty()) {
      return;
    }
    List<Call> calls = unsent;
    unsent = new ArrayList<>();
    Target target = nextTarget();
    target
        .send(calls.stream().map(Call::request).toList())
        .onComplete(
            replies -> {
              for (int i = 0; i < calls.size(); i++) {
                Call call = calls.get(i);
                int index = i;
                settle(
                    target,
                    replies.map(all -> all.get(index)),
                    call.patience,
                    call.reply,
                    () -> enqueue(call));
              }
            });
  }

  private void settle(
      Target target,
      AsyncResult<Reply> attempt,
      Deadline patience,
      Promise<Reply> reply,
      Runnable retry) {
    Reply answer = attempt.result();
    if (attempt.succeeded() && answer.isFinal()) {
      reply.complete(answer);
      return;
    }
    target.failed();
    if (patience.remainingMillis() > 0) {
      resent++;
      vertx.setTimer(RETRY_MILLIS, id -> retry.run());
    } else {
      String cause =
          attempt.failed()
              ? attempt.cause().getMessage()
              : answer.status() + " " + answer.refusal();
      lastFailure = (target.url + ": " + cause).strip();
      reply.fail(new IOException(lastFailure));
    }
  }

  /** The next in turn that has not failed lately, or just the next when all of them have. */
  private Target nextTarget() {
    for (int skipped = 0; ; skipped++) {
      Target target = targets.get(next);
      next = (next + 1) % targets.size();
      if (!target.hasFailedLately() || skipped == targets.size()) {
        return target;
      }
    }
  }
}
