package dev.stockade.redis.replication;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.topology.Replica;
import dev.stockade.redis.topology.Topology;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A master's list of its replicas, compared with that of the Sentinels or the cluster.
 *
 * @param listed each online replica in the master's INFO, with the offset that it has acknowledged
 * @param aliases names in that list which belong to known replicas, though it is not known to which
 */
record ReplicaList(Topology.Replicas known, Map<Address, Long> listed, Set<Address> aliases) {
  /**
   * The replicas that are missing from the master's list. Each must be asked directly, because it
   * may be listed under another address.
   */
  List<Replica> unlisted(List<Replica> replicas) {
    return replicas.stream()
        .filter(replica -> Collections.disjoint(replica.names(), listed.keySet()))
        .toList();
  }

  /** Names that only the master uses: aliases, and replicas that are not yet discovered. */
  Set<Address> unknownNames() {
    Set<Address> unknownNames = new HashSet<>(listed.keySet());
    known.promotable().forEach(replica -> unknownNames.removeAll(replica.names()));
    known.excused().forEach(replica -> unknownNames.removeAll(replica.names()));
    return unknownNames;
  }

  /** How many acknowledgements are worth waiting for. */
  int healthyCount() {
    int unlistedExcused = unlisted(known.excused()).size();
    int listedExcused = known.excused().size() - unlistedExcused;
    return listed.size() - listedExcused - Math.min(unlistedExcused, aliases.size());
  }

  /**
   * Whether WAIT's count is proof enough. It counts any replica, so a failed one could stand in for
   * one that can be promoted.
   */
  boolean canCount() {
    return known.excused().isEmpty()
        && (known.promotable().isEmpty()
            || (unlisted(known.promotable()).isEmpty() && unknownNames().isEmpty()));
  }

  long countAt(long offset) {
    return listed.values().stream().filter(reached -> reached >= offset).count();
  }

  /**
   * Whether every listed replica that could be promoted has come so far. That includes one that is
   * yet to be discovered, since it could be promoted a moment from now.
   */
  boolean listedAreAt(long offset) {
    Set<Address> needed = unknownNames();
    needed.removeAll(aliases);
    known.promotable().forEach(replica -> needed.addAll(replica.names()));
    needed.retainAll(listed.keySet());
    return needed.stream().allMatch(name -> listed.getOrDefault(name, -1L) >= offset);
  }
}
