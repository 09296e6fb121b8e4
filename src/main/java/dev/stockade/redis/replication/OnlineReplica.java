package dev.stockade.redis.replication;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Info;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A replica that its master streams writes to, which is one that WAIT counts.
 *
 * @param offset how much of that stream the replica has acknowledged
 */
public record OnlineReplica(Address address, long offset) {
  /** Reads a master's INFO, which works on managed servers that lack ROLE. */
  public static List<OnlineReplica> listedIn(Info info) {
    List<OnlineReplica> online = new ArrayList<>();
    String connected = info.field("connected_slaves");
    for (int i = 0; !connected.isEmpty() && i < Integer.parseInt(connected); i++) {
      Map<String, String> fields = new HashMap<>();
      for (String pair : info.field("slave" + i).split(",", -1)) {
        String[] parts = pair.split("=", 2);
        fields.put(parts[0], parts[parts.length - 1]);
      }
      // A managed server may give only the number of its replicas. They count all the same.
      if (fields.getOrDefault("state", "online").equals("online")) {
        Address address =
            new Address(
                fields.getOrDefault("ip", "unnamed"),
                Integer.parseInt(fields.getOrDefault("port", "0")));
        online.add(new OnlineReplica(address, Long.parseLong(fields.getOrDefault("offset", "0"))));
      }
    }
    return online;
  }
}
