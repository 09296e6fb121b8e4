package dev.stockade.redis.topology;

import dev.stockade.redis.connection.Address;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which server is the master of a key, and which replicas could take its place. */
public interface Topology {
  /** Null while no master is known. */
  @Nullable Address masterOf(String key);

  Set<Address> masters();

  Replicas replicasOf(Address master);

  /** The name under which a node from a MOVED or ASK reply is known. Null if it is not. */
  default @Nullable Address resolve(Address redirect) {
    return null;
  }

  /** How many of a cluster's slots no master serves. */
  default int ownerlessSlots() {
    return 0;
  }

  /** Called a few times a second. */
  default void refresh() {}

  /** What is wrong with each Sentinel or cluster node that gives no report. */
  default List<String> complaints() {
    return List.of();
  }

  default void close() {}

  /**
   * A master's replicas, as the Sentinels or the cluster's nodes see them.
   *
   * @param promotable those that must have every acknowledged write
   * @param excused those that cannot be promoted now, though WAIT would count them
   * @param expected whether the deployment has replicas, so that no write may go without one
   */
  record Replicas(List<Replica> promotable, List<Replica> excused, boolean expected) {
    static final Replicas NONE = new Replicas(List.of(), List.of(), false);
  }

  /** One fixed address. Only the master itself knows its replicas. */
  record Standalone(Address address) implements Topology {
    @Override
    public Address masterOf(String key) {
      return address;
    }

    @Override
    public Set<Address> masters() {
      return Set.of(address);
    }

    @Override
    public Replicas replicasOf(Address master) {
      return Replicas.NONE;
    }
  }
}
