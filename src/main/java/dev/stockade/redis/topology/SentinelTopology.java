package dev.stockade.redis.topology;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Dialer;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a master by asking every Sentinel all the time: the stock client is slow to let go. */
public final class SentinelTopology implements Topology {
  private static final Logger log = LoggerFactory.getLogger(SentinelTopology.class);

  private final List<Address> seeds;
  private final Survey<SentinelReport> sentinels;
  private @Nullable SentinelReport newest;
  private Set<Address> servers = Set.of();
  private Replicas replicas = new Replicas(Set.of(), Set.of(), false);

  public SentinelTopology(List<Address> seeds, String masterName, Dialer dialer) {
    this.seeds = seeds;
    sentinels =
        new Survey<>(
            "Sentinel",
            dialer,
            (address, connection, last) -> SentinelReport.ask(connection, masterName, last),
            this::reconsider);
  }

  @Override
  public void refresh() {
    Set<Address> known = new LinkedHashSet<>(seeds);
    if (newest != null) {
      known.addAll(newest.otherSentinels());
    }
    sentinels.freshReports().forEach(report -> known.addAll(report.otherSentinels()));
    sentinels.ask(known, known.size());
    reconsider();
  }

  private void reconsider() {
    // One Sentinel may answer at two addresses, and must not vote twice.
    Map<String, SentinelReport> byId = new HashMap<>();
    sentinels.freshReports().forEach(report -> byId.put(report.sentinelId(), report));
    Collection<SentinelReport> reports = byId.values();
    if (!reports.isEmpty()) {
      follow(Collections.max(reports, Comparator.comparingLong(SentinelReport::epoch)));
      servers = reports.stream().flatMap(r -> r.servers().stream()).collect(Collectors.toSet());
    }
    if (newest == null) {
      return;
    }
    int electorate = reports.stream().mapToInt(r -> r.otherSentinels().size() + 1).max().orElse(1);
    Set<Address> promotable = new HashSet<>();
    Set<Address> excused = new HashSet<>();
    for (Address server : servers) {
      if (!server.equals(newest.master())) {
        long votes = reports.stream().filter(report -> report.failed().contains(server)).count();
        (2 * votes > Math.max(electorate, reports.size()) ? excused : promotable).add(server);
      }
    }
    // A Sentinel that has just restarted knows no replicas yet; that does not mean there are none.
    replicas = new Replicas(promotable, excused, replicas.expected() || servers.size() > 1);
  }

  private void follow(SentinelReport report) {
    if (newest == null || !newest.master().equals(report.master())) {
      log.info("The Sentinels name {} as master", report.master());
    }
    newest = report;
  }

  @Override
  public @Nullable Address masterOf(String key) {
    return newest == null ? null : newest.master();
  }

  @Override
  public Set<Address> masters() {
    return newest == null ? Set.of() : Set.of(newest.master());
  }

  @Override
  public Replicas replicasOf(Address master) {
    return replicas;
  }

  @Override
  public void close() {
    sentinels.close();
  }
}
