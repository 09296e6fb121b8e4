package dev.stockade.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Makes the {@code webhook-signature} header, with each of some secrets. For one thread. */
public final class Signer {
  private static final String PREFIX = "whsec_";
  private static final String ALGORITHM = "HmacSHA256";
  private static final int LEAST_BYTES = 16;
  private static final String MALFORMED =
      "must be whsec_ and then at least "
          + LEAST_BYTES
          + " random bytes in Base64, such as from `openssl rand -base64 32`";

  private final List<Mac> macs;

  private Signer(List<Mac> macs) {
    this.macs = macs;
  }

  /** Takes comma-separated secrets. Its {@link IllegalArgumentException} quotes none. */
  public static Signer parse(String secrets) {
    return new Signer(
        Arrays.stream(secrets.split(",", -1)).map(String::strip).map(Signer::macOf).toList());
  }

  String sign(String id, String timestamp, byte[] body) {
    byte[] head = (id + "." + timestamp + ".").getBytes(UTF_8);
    StringJoiner signatures = new StringJoiner(" ");
    for (Mac mac : macs) {
      mac.update(head);
      signatures.add("v1," + Base64.getEncoder().encodeToString(mac.doFinal(body)));
    }
    return signatures.toString();
  }

  private static Mac macOf(String secret) {
    byte[] key =
        secret.startsWith(PREFIX) ? decode(secret.substring(PREFIX.length())) : new byte[0];
    if (key.length < LEAST_BYTES) {
      throw new IllegalArgumentException(MALFORMED);
    }
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key, ALGORITHM));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JVM has " + ALGORITHM, e);
    }
  }

  private static byte[] decode(String base64) {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(MALFORMED, e);
    }
  }
}
