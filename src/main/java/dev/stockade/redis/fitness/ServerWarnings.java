package dev.stockade.redis.fitness;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.ErrorReply;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a server's troubles once for the process, though every event loop meets them. */
public final class ServerWarnings {
  private static final Logger log = LoggerFactory.getLogger(ServerWarnings.class);
  private static final long REPEAT_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final Set<String> told = ConcurrentHashMap.newKeySet();
  private static final Map<String, Long> refusalsToldAt = new ConcurrentHashMap<>();

  private ServerWarnings() {}

  public static void warnOfRisk(Address server, Finding risk) {
    if (told.add(server + " " + risk)) {
      log.warn("Redis {} {}", server, risk);
    }
  }

  /** Each kind of refusal is logged again every minute for as long as it lasts. */
  public static void refused(Address server, ErrorReply error) {
    String key = server + " " + error.kind();
    long now = System.nanoTime();
    Long last = refusalsToldAt.putIfAbsent(key, now);
    if (last == null || (now - last >= REPEAT_NANOS && refusalsToldAt.replace(key, last, now))) {
      log.warn("Redis {} {}", server, ErrorRemedies.explain(error));
    }
  }

  /** True if this is news. */
  static boolean lostData(Address server, String runId, long had, long has) {
    boolean news = runId.isEmpty() || told.add(server + " " + runId);
    if (news) {
      log.error(
          "Redis {} has come back {}, and had {} keys. SALES AND PURCHASES ARE LOST. Restore a backup:"
              + " a sale that is created again can sell its units a second time",
          server,
          has == 0 ? "EMPTY" : "nearly EMPTY, with " + has,
          had);
    }
    return news;
  }
}
