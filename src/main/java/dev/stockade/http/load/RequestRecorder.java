package dev.stockade.http.load;

import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Reply;
import dev.stockade.metrics.Metrics;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports one event loop's answers to the metrics, the debug log and the {@link Pacer}. An entry of
 * a batch is reported as a request to its own route.
 */
public final class RequestRecorder {
  /** The label of a request that matched no route. */
  public static final String NO_ROUTE = "none";

  private static final Logger log = LoggerFactory.getLogger(RequestRecorder.class);

  private final Metrics metrics;
  private final Pacer pacer;
  private final Map<String, Metrics.RouteMeters> meters = new HashMap<>();
  private final boolean logsEveryRequest = log.isDebugEnabled();
  private long quickestOrdinary = Long.MAX_VALUE;

  public RequestRecorder(Metrics metrics, Pacer pacer) {
    this.metrics = metrics;
    this.pacer = pacer;
  }

  public void answered(String operationId, Pool pool, Reply reply, long nanos) {
    // Any other answer may not have been to Redis and back.
    if (pool == Pool.ORDINARY && (reply.status() < 300 || reply.status() == 409)) {
      quickestOrdinary = Math.min(quickestOrdinary, nanos);
    }
    meters
        .computeIfAbsent(operationId, metrics::route)
        .answered(reply.status(), reply.code(), nanos);
    if (logsEveryRequest) {
      log.debug(
          "{} answered {} {} in {} ms",
          operationId,
          reply.status(),
          reply.code(),
          nanos / 1_000_000);
    }
  }

  /** Tells the pacer how quickly ordinary requests are being served. Call it every so often. */
  public void review() {
    if (quickestOrdinary != Long.MAX_VALUE) {
      pacer.served(quickestOrdinary);
      quickestOrdinary = Long.MAX_VALUE;
    }
  }
}
