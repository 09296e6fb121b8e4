package dev.stockade.redis.fitness;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Info;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Remembers how many keys a shard holds, to notice when a new process serves it without them. */
public final class DataLossDetector {
  private static final Pattern COUNTS = Pattern.compile("keys=(\\d+),expires=(\\d+)");

  private final int database;
  private final Runnable onLoss;
  private String runId = "";
  private long keys;

  public DataLossDetector(int database, Runnable onLoss) {
    this.database = database;
    this.onLoss = onLoss;
  }

  /** Takes the whole INFO of a new connection. */
  public void connected(Address server, Info info) {
    long had = keys;
    String previous = runId;
    runId = info.field("run_id");
    count(info);
    boolean sameProcess = !runId.isEmpty() && runId.equals(previous);
    // Others may have written a few keys before this connection got through.
    if (!sameProcess && 2 * keys < had && ServerWarnings.lostData(server, runId, had, keys)) {
      onLoss.run();
    }
  }

  /** Takes INFO keyspace. Keys that expire may go by themselves, so they do not count. */
  public void count(Info info) {
    Matcher counts = COUNTS.matcher(info.field("db" + database));
    keys =
        counts.lookingAt() ? Long.parseLong(counts.group(1)) - Long.parseLong(counts.group(2)) : 0;
  }

  public boolean isEmpty() {
    return keys == 0;
  }
}
