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
 * A master's list of its replicas, laid beside that of the Sentinels or the cluster.
 *
 * @param listed each replica in the master's answer to ROLE, and how far it has followed
 * @param aliases names in that answer which belong to known replicas, though it is not known which
 */
record Roster(Topology.Replicas known, Map<Address, Long> listed, Set<Address> aliases) {
  /** Those that the master does not list, or lists by another name. Only they can say which. */
  List<Replica> unlisted(List<Replica> replicas) {
    return replicas.stream()
        .filter(replica -> Collections.disjoint(replica.names(), listed.keySet()))
        .toList();
  }

  /** The master's names that nobody else uses: aliases, and replicas yet to be discovered. */
  Set<Address> strangers() {
    Set<Address> strangers = new HashSet<>(listed.keySet());
    known.promotable().forEach(replica -> strangers.removeAll(replica.names()));
    known.excused().forEach(replica -> strangers.removeAll(replica.names()));
    return strangers;
  }

  /** How many acknowledgements are worth waiting for. */
  int healthyCount() {
    int unlistedExcused = unlisted(known.excused()).size();
    int listedExcused = known.excused().size() - unlistedExcused;
    return listed.size() - listedExcused - Math.min(unlistedExcused, aliases.size());
  }

  /** Whether WAIT's count says which replicas have a write: it counts any, an excused one too. */
  boolean canCount() {
    return known.excused().isEmpty()
        && (known.promotable().isEmpty()
            || (unlisted(known.promotable()).isEmpty() && strangers().isEmpty()));
  }

  long countAt(long offset) {
    return listed.values().stream().filter(reached -> reached >= offset).count();
  }

  /**
   * Whether every listed replica that could be promoted has come so far. That includes one that is
   * yet to be discovered, since it could be promoted a moment from now.
   */
  boolean listedAreAt(long offset) {
    Set<Address> needed = strangers();
    needed.removeAll(aliases);
    known.promotable().forEach(replica -> needed.addAll(replica.names()));
    needed.retainAll(listed.keySet());
    return needed.stream().allMatch(name -> listed.getOrDefault(name, -1L) >= offset);
  }
}
