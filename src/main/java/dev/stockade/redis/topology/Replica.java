package dev.stockade.redis.topology;

import dev.stockade.redis.connection.Address;
import java.util.Set;

/**
 * One server, however many names it goes by.
 *
 * @param address where to connect to it
 * @param names every address under which a Sentinel or a cluster node knows it
 */
public record Replica(Address address, Set<Address> names) {}
