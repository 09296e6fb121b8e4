package dev.stockade.redis.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.redis.connection.Address;
import java.util.BitSet;
import java.util.List;

/**
 * One line of CLUSTER NODES.
 *
 * @param ip its address as masters list their replicas
 * @param address where to connect: by host name where it announces one, as TLS needs
 * @param masterId a dash for a master
 */
record ClusterNode(
    String id,
    Address ip,
    Address address,
    String masterId,
    boolean failed,
    long epoch,
    BitSet slots) {
  static final int SLOT_COUNT = 16_384;

  /** Reads the whole reply. A node that does not yet know its own IP is the one that was asked. */
  static List<ClusterNode> parseAll(String reply, Address asked) {
    return reply
        .lines()
        .filter(line -> !line.isBlank() && !line.contains("handshake") && !line.contains("noaddr"))
        .map(line -> parse(line.split(" ", -1), asked))
        .toList();
  }

  private static ClusterNode parse(String[] words, Address asked) {
    String[] names = words[1].split("[@,]", -1); // ip:port@bus[,hostname[,…]]
    Address ip = names[0].startsWith(":") ? asked : Address.parse(names[0]);
    Address address =
        names.length > 2 && !names[2].isEmpty() ? new Address(names[2], ip.port()) : ip;
    BitSet slots = new BitSet();
    for (int i = 8; i < words.length && !words[i].startsWith("["); i++) {
      String[] range = words[i].split("-", -1);
      slots.set(Integer.parseInt(range[0]), Integer.parseInt(range[range.length - 1]) + 1);
    }
    boolean failed = List.of(words[2].split(",")).contains("fail");
    return new ClusterNode(
        words[0], ip, address, words[3], failed, Long.parseLong(words[6]), slots);
  }

  boolean isReplica() {
    return !masterId.equals("-");
  }

  /** The CRC16 (XMODEM) of a key's hash tag, or of the whole key where it has none. */
  static int slotOf(String key) {
    int open = key.indexOf('{');
    int close = key.indexOf('}', open + 1);
    String hashed = open >= 0 && close > open + 1 ? key.substring(open + 1, close) : key;
    int crc = 0;
    for (byte b : hashed.getBytes(UTF_8)) {
      crc ^= (b & 0xff) << 8;
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc & 0x8000) == 0 ? crc << 1 : (crc << 1) ^ 0x1021;
      }
    }
    return crc & (SLOT_COUNT - 1);
  }
}
