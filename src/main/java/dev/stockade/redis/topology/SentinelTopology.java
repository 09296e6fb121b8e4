package dev.stockade.redis.topology;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Dialer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a master by asking every Sentinel all the time: the stock client is slow to let go. */
public final class SentinelTopology implements Topology {
  private static final Logger log = LoggerFactory.getLogger(SentinelTopology.class);

  private final List<Address> seeds;
  private final NodePoller<SentinelReport> sentinels;
  private @Nullable SentinelReport newest;
  private List<Replica> servers = List.of();
  private Replicas replicas = Replicas.NONE;

  public SentinelTopology(List<Address> seeds, String masterName, Dialer dialer) {
    this.seeds = seeds;
    sentinels =
        new NodePoller<>(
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
      servers = byIdentity(reports);
    }
    if (newest == null) {
      return;
    }
    int electorate = reports.stream().mapToInt(r -> r.otherSentinels().size() + 1).max().orElse(1);
    List<Replica> promotable = new ArrayList<>();
    List<Replica> excused = new ArrayList<>();
    for (Replica server : servers) {
      if (!server.names().contains(newest.master())) {
        long votes = reports.stream().filter(report -> report.callsFailed(server)).count();
        (2 * votes > Math.max(electorate, reports.size()) ? excused : promotable).add(server);
      }
    }
    // A Sentinel that has just restarted knows no replicas yet; that does not mean there are none.
    replicas = new Replicas(promotable, excused, replicas.expected() || servers.size() > 1);
  }

  /**
   * Names with one run id are one server. A name that no Sentinel has an id for, or on which they
   * disagree, counts as a server of its own: one too many is waited for, never one too few.
   */
  private static List<Replica> byIdentity(Collection<SentinelReport> reports) {
    Map<String, List<Address>> namesById =
        reports.stream()
            .flatMap(report -> report.servers().stream())
            .distinct()
            .sorted(Comparator.comparing(Address::toString))
            .collect(Collectors.groupingBy(name -> identityOf(name, reports)));
    return namesById.values().stream()
        .map(names -> new Replica(names.get(0), Set.copyOf(names)))
        .toList();
  }

  private static String identityOf(Address name, Collection<SentinelReport> reports) {
    List<String> ids =
        reports.stream()
            .map(report -> report.runIds().get(name))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return ids.size() == 1 ? ids.get(0) : name.toString();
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
  public List<String> complaints() {
    return sentinels.complaints();
  }

  @Override
  public void close() {
    sentinels.close();
  }
}
