package dev.stockade.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Makes ids, tokens and fingerprints, all in base64url. */
public final class Ids {
  private static final int ID_BYTES = 12;
  private static final int TOKEN_BYTES = 16;
  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
  private static final ThreadLocal<Ids> PER_THREAD = ThreadLocal.withInitial(Ids::new);

  private final MessageDigest sha256;
  private final SecureRandom random = new SecureRandom();
  // Drawn in bulk, since each call to SecureRandom takes a lock.
  private final ByteBuffer entropy = ByteBuffer.allocate(4096).position(4096);

  private Ids() {
    try {
      sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }

  /** A purchase's id. With a key it is always the same, so a record is its own replay check. */
  public static String purchase(String sale, @Nullable String buyer, @Nullable String key) {
    return key == null ? random() : fingerprint(sale, requireNonNullElse(buyer, ""), key);
  }

  /** What stands for an identity in one sale. Other sales give the same text another hash. */
  public static String identity(String sale, String text) {
    return fingerprint("identity", sale, Folding.fold(text));
  }

  /** What stands for a buyer in one sale, in limits and blocks. Buyers are compared exactly. */
  public static String buyer(String sale, String buyer) {
    return fingerprint("buyer", sale, buyer);
  }

  /** A queue's secret: 32 hex digits. */
  public static String seed() {
    return HexFormat.of().formatHex(Base64.getUrlDecoder().decode(token()));
  }

  /** What a queue shows of its seed before the draw: the SHA-256 of its text, in hex. */
  public static String commitment(String seed) {
    return HexFormat.of().formatHex(PER_THREAD.get().sha256.digest(seed.getBytes(UTF_8)));
  }

  /** Whether some purchase could have this id. */
  public static boolean isWellFormed(String id) {
    return id.length() == 16 && isBase64(id);
  }

  /** Whether {@link #token} could have made this text. Its last character has only two bits. */
  public static boolean isToken(String text) {
    return text.length() == 22 && isBase64(text) && "AQgw".indexOf(text.charAt(21)) >= 0;
  }

  public static String random() {
    return PER_THREAD.get().draw(ID_BYTES);
  }

  /** A secret of 128 bits. */
  public static String token() {
    return PER_THREAD.get().draw(TOKEN_BYTES);
  }

  /** Sixteen characters that stand for these texts, none of which may contain NUL. */
  public static String fingerprint(String... texts) {
    MessageDigest sha256 = PER_THREAD.get().sha256;
    for (String text : texts) {
      sha256.update(text.getBytes(UTF_8));
      sha256.update((byte) 0);
    }
    return BASE64.encodeToString(Arrays.copyOf(sha256.digest(), ID_BYTES));
  }

  private static boolean isBase64(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!Limits.isAlphanumeric(c) && c != '-' && c != '_') {
        return false;
      }
    }
    return true;
  }

  private String draw(int length) {
    if (entropy.remaining() < length) {
      random.nextBytes(entropy.clear().array());
    }
    byte[] bytes = new byte[length];
    entropy.get(bytes);
    return BASE64.encodeToString(bytes);
  }
}
