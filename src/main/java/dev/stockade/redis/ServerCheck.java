package dev.stockade.redis;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.replication.WaitReplicas;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides from INFO, since managed servers may block CONFIG, whether a server is fit to use. */
final class ServerCheck {
  private static final Logger log = LoggerFactory.getLogger(ServerCheck.class);
  // Every event loop checks a server at every connection, and one warning is enough.
  private static final Set<String> warned = ConcurrentHashMap.newKeySet();

  private final Map<String, String> info = new HashMap<>();

  ServerCheck(String infoReply) {
    infoReply
        .lines()
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> info.put(pair[0], pair[1]));
  }

  /** Why the server must not be used, or null if it may. */
  @Nullable String objection(RedisUrl url) {
    String version = field("redis_version");
    if (version.matches("[0-6]\\..*")) {
      return "it is version " + version + ", and Stockade needs 7.0 or later";
    }
    if (info.containsKey("sentinel_masters")) {
      return "it is a Sentinel: use redis-sentinel://host:port/name";
    }
    if (field("cluster_enabled").equals("1") && url.kind() != RedisUrl.Kind.CLUSTER) {
      return "it is part of a cluster: use redis-cluster://";
    }
    String policy = field("maxmemory_policy");
    if (policy.startsWith("allkeys")) {
      return "its maxmemory-policy " + policy + " could evict a sale: set it to noeviction";
    }
    if (field("loading").equals("1")) {
      return "it is loading its data";
    }
    return field("role").equals("master") ? null : "it is not a master";
  }

  void warnOfRisks(Address address, WaitReplicas waitReplicas) {
    if (!field("aof_enabled").equals("1")) {
      warnOnce(address, "has no append-only file, so a restart can lose sales: set appendonly yes");
    }
    if (waitReplicas.equals(WaitReplicas.NONE) && field("connected_slaves").matches("[1-9]\\d*")) {
      warnOnce(
          address, "has replicas but --wait-replicas is 0, so a failover can lose recent sales");
    }
  }

  private static void warnOnce(Address address, String risk) {
    if (warned.add(address + risk)) {
      log.warn("Redis {} {}", address, risk);
    }
  }

  private String field(String name) {
    return info.getOrDefault(name, "");
  }
}
