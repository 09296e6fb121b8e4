package dev.stockade.redis.replication;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Info;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * The replicas that were online in the last minute behind a plain URL. One that has dropped out may
 * still be promoted, so writes go on waiting for it. This outlives connections to the master.
 */
public final class RecentReplicas {
  static final Duration MEMORY = Duration.ofSeconds(60);

  /** Replicas behind one NAT or proxy share an address, so each also has a number. */
  private record Name(Address address, int number) {}

  private final LongSupplier nanoClock;
  private final Map<Name, Long> lastSeen = new HashMap<>();
  private String history = "";
  private long lastLook;
  private long promotedAt;

  public RecentReplicas(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    promotedAt = nanoClock.getAsLong() - MEMORY.toNanos();
  }

  /** Takes the master's INFO replication. */
  void update(Info info) {
    if (!history.isEmpty() && history.equals(info.field("master_replid2"))) {
      promotedAt = lastLook;
    }
    history = info.field("master_replid");
    lastLook = nanoClock.getAsLong();
    Map<Address, Integer> numbers = new HashMap<>();
    for (OnlineReplica replica : OnlineReplica.listedIn(info)) {
      int number = numbers.merge(replica.address(), 1, Integer::sum);
      lastSeen.put(new Name(replica.address(), number), lastLook);
    }
    lastSeen.values().removeIf(seen -> lastLook - seen >= MEMORY.toNanos());
  }

  /** How many replicas must have a write. */
  int count() {
    return countAt(lastLook);
  }

  /** Whether writes will still wait for a replica after this time, even if none is seen again. */
  public boolean anyLeftAfter(Duration time) {
    return countAt(nanoClock.getAsLong() + time.toNanos()) > 0;
  }

  /** Those that the master no longer lists. */
  List<Address> missing() {
    return lastSeen.keySet().stream()
        .filter(name -> lastSeen.getOrDefault(name, lastLook) != lastLook)
        .map(Name::address)
        .toList();
  }

  private int countAt(long time) {
    long count = lastSeen.values().stream().filter(seen -> time - seen < MEMORY.toNanos()).count();
    // After a failover behind the URL, one of the missing replicas is the master itself.
    boolean onePromoted = time - promotedAt < MEMORY.toNanos() && !missing().isEmpty();
    return (int) Math.max(0, onePromoted ? count - 1 : count);
  }
}
