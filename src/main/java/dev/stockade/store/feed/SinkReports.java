package dev.stockade.store.feed;

import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Call;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/**
 * What sinks tell Redis, so that no sale is deleted before each has copied it. Nothing here waits
 * for replicas: a sink says again whatever it finds missing.
 */
public final class SinkReports {
  private static final Script REGISTER = Script.load("sink/register");
  private static final Script REPORT = Script.load("sink/report");
  private static final Script PROGRESS = Script.load("sink/progress");

  /** The end of a sale's feed, and how far one sink has reported copying it. */
  public record Progress(Instant saleCreatedAt, long latestSeq, long reportedSeq) {}

  private final StoreContext context;

  public SinkReports(StoreContext context) {
    this.context = context;
  }

  /** The destination is for an operator who has to tell one sink from another. */
  public Future<?> register(String sink, String destination) {
    Call call =
        new Call.OfScript(
            REGISTER,
            List.of(context.keys().catalogSinks()),
            request -> request.arg(sink).arg(destination));
    return context.redis().plainly(call, context.redis().newDeadline());
  }

  /** A bookmark that the feed no longer matches counts as nothing copied. */
  public Future<?> report(String sink, Bookmark copied) {
    return send(REPORT, copied.sale(), request -> copied.appendTo(request).arg(sink));
  }

  public Future<Outcome<Progress>> progress(String sink, String sale) {
    return send(PROGRESS, sale, request -> request.arg(sink))
        .map(reply -> Refusals.orElse(reply, SinkReports::progress));
  }

  private static Progress progress(Response reply) {
    return new Progress(Refusals.time(reply.get(1)), reply.get(2).toLong(), reply.get(3).toLong());
  }

  private Future<Response> send(Script script, String sale, Consumer<Request> arguments) {
    return context.plainly(script, sale, arguments, context.redis().newDeadline());
  }
}
