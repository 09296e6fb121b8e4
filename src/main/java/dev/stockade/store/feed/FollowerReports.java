package dev.stockade.store.feed;

import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Call;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/**
 * What followers tell Redis, so that no sale is deleted before each has copied it. Nothing here
 * waits for replicas: a follower says again whatever it finds missing.
 */
public final class FollowerReports {
  private static final Script REGISTER = Script.load("follow/register");
  private static final Script REPORT = Script.load("follow/report");
  private static final Script PROGRESS = Script.load("follow/progress");

  /**
   * The end of a sale's feed, and how far one follower has reported copying it.
   *
   * @param setAside how many events the follower has left for later: see {@link SetAsideEvents}
   * @param retryDue whether it is time to look for set-aside events to try again
   */
  public record Progress(
      Instant saleCreatedAt, long latestSeq, long reportedSeq, long setAside, boolean retryDue) {
    public long lag() {
      return latestSeq - reportedSeq;
    }
  }

  private final StoreContext context;

  public FollowerReports(StoreContext context) {
    this.context = context;
  }

  /** The destination is for an operator who has to tell one follower from another. */
  public Future<?> register(String follower, String destination) {
    Call call =
        new Call.OfScript(
            REGISTER,
            List.of(context.keys().registrySinks()),
            request -> request.arg(follower).arg(destination));
    return context.redis().immediately(call, context.redis().newDeadline());
  }

  /** A bookmark that the feed no longer matches counts as nothing copied. */
  public Future<?> report(String follower, Bookmark copied) {
    return send(REPORT, copied.sale(), request -> copied.appendTo(request).arg(follower));
  }

  public Future<Outcome<Progress>> progress(String follower, String sale) {
    return send(PROGRESS, sale, request -> request.arg(follower))
        .map(reply -> Refusals.orElse(reply, FollowerReports::progress));
  }

  private static Progress progress(Response reply) {
    return new Progress(
        Refusals.time(reply.get(1)),
        reply.get(2).toLong(),
        reply.get(3).toLong(),
        reply.get(4).toLong(),
        reply.get(5).toLong() == 1);
  }

  private Future<Response> send(Script script, String sale, Consumer<Request> arguments) {
    return context.run(
        script, sale, Durability.IMMEDIATE, arguments, context.redis().newDeadline());
  }
}
