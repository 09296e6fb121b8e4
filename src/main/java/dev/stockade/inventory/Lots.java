package dev.stockade.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The lots of a draw. A lot is the first 12 hex digits of a SHA-1, and lower goes first. */
public final class Lots {
  private static final ThreadLocal<MessageDigest> SHA_1 = ThreadLocal.withInitial(Lots::sha1);

  private Lots() {}

  /** The lowest of a buyer's lots. */
  public static long of(String seed, String buyer, int weight) {
    long lowest = Long.MAX_VALUE;
    for (int k = 1; k <= weight; k++) {
      String text = (k == 1 ? seed : seed + "#" + k) + ":" + buyer;
      long lot = ByteBuffer.wrap(SHA_1.get().digest(text.getBytes(UTF_8))).getLong() >>> 16;
      lowest = Math.min(lowest, lot);
    }
    return lowest;
  }

  public static String text(long lot) {
    return HexFormat.of().toHexDigits(lot, 12);
  }

  private static MessageDigest sha1() {
    try {
      return MessageDigest.getInstance("SHA-1");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-1", e);
    }
  }
}
