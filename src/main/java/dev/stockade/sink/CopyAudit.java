package dev.stockade.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Limits;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;

/**
 * Compares a sale's copy in PostgreSQL with its feed, as the service shows it. It reads one
 * snapshot of the copy and the feed up to that snapshot's seq, so both may go on changing.
 */
public final class CopyAudit {
  private static final long POLL_MILLIS = 100;

  /** The running service. */
  public interface Service {
    /** Answers the JSON of a 2xx. Anything else is an exception whose message is for the user. */
    JsonObject get(String pathAndQuery) throws IOException, InterruptedException;
  }

  private final Service service;
  private final String sale;

  public CopyAudit(Service service, String sale) {
    this.service = service;
    this.sale = sale;
  }

  /** It first waits for the sink to copy what Redis has now, for as long as the sink advances. */
  public Findings run(PostgresUrl postgres, Duration patience)
      throws IOException, InterruptedException {
    JsonObject live = service.get("/v1/sales/" + sale);
    long liveSeq = live.getLong("seq");
    String createdAt = live.getString("createdAt");
    try (CopyReader copy = new CopyReader(postgres, sale, Instant.parse(createdAt))) {
      awaitSink(copy, liveSeq, patience);
      JsonObject row = copy.takeSnapshot();
      Findings findings = new Findings(row == null ? 0 : row.getLong("seq"));
      if (row == null) {
        findings.add("the sale is not in PostgreSQL: is a sink running?");
        return findings;
      }
      if (row.getString("stoppedReason") != null) {
        findings.add("the sink has stopped copying it: " + row.getString("stoppedReason"));
      } else if (findings.seq() < liveSeq) {
        findings.add("Redis has reached event " + liveSeq + ": is a sink running?");
      }
      Comparison comparison = new Comparison(copy, row, findings);
      replay(createdAt, findings.seq(), comparison);
      comparison.finish();
      return findings;
    }
  }

  private static void awaitSink(CopyReader copy, long target, Duration patience)
      throws IOException, InterruptedException {
    long reached = 0;
    Deadline giveUp = Deadline.in(patience);
    while (true) {
      JsonObject row = copy.sale();
      long seq = row == null ? 0 : Math.min(row.getLong("seq"), row.getLong("filledSeq"));
      if (seq > reached) {
        reached = seq;
        giveUp = giveUp.renewed();
      }
      boolean stopped = row != null && row.getString("stoppedReason") != null;
      if (seq >= target || stopped || giveUp.remainingMillis() <= 0) {
        return;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private void replay(String createdAt, long lastSeq, Comparison comparison)
      throws IOException, InterruptedException {
    String feed =
        "/v1/sales/" + sale + "/events?saleCreatedAt=" + URLEncoder.encode(createdAt, UTF_8);
    for (long seq = 0; seq < lastSeq; ) {
      long limit = Math.min(Limits.PAGE_SIZE, lastSeq - seq);
      JsonArray events =
          service.get(feed + "&after=" + seq + "&limit=" + limit).getJsonArray("events");
      if (events.isEmpty()) {
        return;
      }
      for (int i = 0; i < events.size(); i++) {
        comparison.take(events.getJsonObject(i));
      }
      seq += events.size();
    }
  }
}
