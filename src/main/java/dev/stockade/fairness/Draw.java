package dev.stockade.fairness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** What follows from a queue's seed. */
public record Draw(String seed) {
  /** Twelve hex digits. */
  private static final int LOT_BITS = 48;

  public String commitment() {
    return HexFormat.of().formatHex(hash("SHA-256", seed));
  }

  /** The lowest of a buyer's lots. */
  long lot(String buyer, int weight) {
    long lowest = lot(seed + ":" + buyer);
    for (int k = 2; k <= weight; k++) {
      lowest = Math.min(lowest, lot(seed + "#" + k + ":" + buyer));
    }
    return lowest;
  }

  private static long lot(String text) {
    return ByteBuffer.wrap(hash("SHA-1", text)).getLong() >>> (Long.SIZE - LOT_BITS);
  }

  private static byte[] hash(String algorithm, String text) {
    try {
      return MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has " + algorithm, e);
    }
  }
}
