package dev.stockade.redis.topology;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Dialer;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.ArrayList;
import java.util.BitSet;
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

/** Follows a cluster's slots. The stock client is no use here: one dead node fails all it sends. */
public final class ClusterTopology implements Topology {
  private static final int ASKED_AT_ONCE = 3;

  private final List<Address> seeds;
  private final NodePoller<List<ClusterNode>> nodes;
  // Every node as every fresh report has it, highest epoch first. Kept when reports dry up.
  private List<ClusterNode> sightings = List.of();
  private List<ClusterNode> owners = List.of();
  private List<List<ClusterNode>> reports = List.of();
  private final Map<Address, Replicas> replicasByMaster = new HashMap<>();

  public ClusterTopology(List<Address> seeds, Dialer dialer) {
    this.seeds = seeds;
    nodes =
        new NodePoller<>(
            "Cluster node",
            dialer,
            (address, connection, last) ->
                connection
                    .send(Request.cmd(Command.CLUSTER, "NODES"))
                    .map(reply -> ClusterNode.parseAll(reply.toString(), address)),
            this::reconsider);
  }

  @Override
  public void refresh() {
    Set<Address> known = new LinkedHashSet<>(seeds);
    sightings.forEach(node -> known.add(node.address()));
    nodes.ask(known, ASKED_AT_ONCE);
    reconsider();
  }

  private void reconsider() {
    reports = nodes.freshReports();
    replicasByMaster.clear();
    if (reports.isEmpty()) {
      return;
    }
    sightings =
        reports.stream()
            .flatMap(List::stream)
            .distinct()
            .sorted(Comparator.comparingLong(ClusterNode::epoch).reversed())
            .toList();
    // Where reports disagree on a slot, the highest epoch wins, as in the cluster itself.
    BitSet claimed = new BitSet();
    List<ClusterNode> winners = new ArrayList<>();
    for (ClusterNode node : sightings) {
      int before = claimed.cardinality();
      claimed.or(node.slots());
      if (claimed.cardinality() > before) {
        winners.add(node);
      }
    }
    owners = winners;
  }

  @Override
  public @Nullable Address masterOf(String key) {
    int slot = ClusterNode.slotOf(key);
    for (ClusterNode owner : owners) {
      if (owner.slots().get(slot)) {
        return owner.address();
      }
    }
    return null;
  }

  @Override
  public Set<Address> masters() {
    return owners.stream().map(ClusterNode::address).collect(Collectors.toSet());
  }

  @Override
  public int ownerlessSlots() {
    BitSet owned = new BitSet();
    owners.forEach(owner -> owned.or(owner.slots()));
    return ClusterNode.SLOT_COUNT - owned.cardinality();
  }

  @Override
  public @Nullable Address resolve(Address redirect) {
    return sightings.stream()
        .filter(node -> node.ip().equals(redirect) || node.address().equals(redirect))
        .map(ClusterNode::address)
        .findFirst()
        .orElse(null);
  }

  @Override
  public Replicas replicasOf(Address master) {
    return replicasByMaster.computeIfAbsent(master, this::findReplicas);
  }

  private Replicas findReplicas(Address master) {
    Set<String> ids =
        sightings.stream()
            .filter(node -> node.address().equals(master))
            .map(ClusterNode::id)
            .collect(Collectors.toSet());
    List<Replica> promotable = new ArrayList<>();
    List<Replica> excused = new ArrayList<>();
    sightings.stream()
        .filter(node -> ids.contains(node.masterId()))
        .collect(Collectors.groupingBy(ClusterNode::id))
        .forEach((id, seen) -> (isCalledFailed(id) ? excused : promotable).add(asOne(seen)));
    return new Replicas(promotable, excused, sightings.stream().anyMatch(ClusterNode::isReplica));
  }

  /** Nodes may see one node at different addresses. */
  private static Replica asOne(List<ClusterNode> sightings) {
    Set<Address> names = new HashSet<>();
    sightings.forEach(node -> Collections.addAll(names, node.ip(), node.address()));
    return new Replica(sightings.get(0).address(), names);
  }

  private boolean isCalledFailed(String id) {
    long votes =
        reports.stream()
            .flatMap(List::stream)
            .filter(node -> node.failed() && node.id().equals(id))
            .count();
    return 2 * votes > reports.size();
  }

  @Override
  public List<String> complaints() {
    return nodes.complaints();
  }

  @Override
  public void close() {
    nodes.close();
  }
}
