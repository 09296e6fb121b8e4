package dev.stockade.fairness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** What follows from a queue's seed. */
public record Draw(String seed) {
  /** Twelve hex digits. */
  static final int LOT_BITS = 48;

  public String commitment() {
    return HexFormat.of().formatHex(hash("SHA-256", seed));
  }

  long lot(String buyer) {
    return ByteBuffer.wrap(hash("SHA-1", seed + ":" + buyer)).getLong() >>> (Long.SIZE - LOT_BITS);
  }

  private static byte[] hash(String algorithm, String text) {
    try {
      return MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has " + algorithm, e);
    }
  }
}
