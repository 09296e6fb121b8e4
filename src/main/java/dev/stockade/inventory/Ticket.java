package dev.stockade.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets its holder watch one purchase and leave the queue, and nothing more. It is derived from the
 * token, so it needs no storage and does not give the token away. As text it is the proof, the id
 * masked by the proof, and the sale, in base64url.
 */
public record Ticket(String sale, String id, String proof) {
  private static final int PART = 16;
  private static final Pattern TEXT = Pattern.compile("[\\w-]{34,118}");

  public static Ticket of(String sale, String id, String token) {
    return new Ticket(sale, id, Ids.fingerprint("ticket", token));
  }

  /** Null if no ticket has this text. */
  public static @Nullable Ticket parse(String text) {
    if (!TEXT.matcher(text).matches() || text.length() % 4 == 1) {
      return null;
    }
    String proof = text.substring(0, PART);
    String sale = new String(Base64.getUrlDecoder().decode(text.substring(2 * PART)), UTF_8);
    if (!Limits.isSaleId(sale) || !text.endsWith(encoded(sale.getBytes(UTF_8)))) {
      return null;
    }
    return new Ticket(sale, masked(text.substring(PART, 2 * PART), proof), proof);
  }

  public String text() {
    return proof + masked(id, proof) + encoded(sale.getBytes(UTF_8));
  }

  /** The address of its waiting page. {@code publicUrl} may be empty. */
  public String url(String publicUrl) {
    return publicUrl + "/wait/" + text();
  }

  public boolean belongsTo(String token) {
    return MessageDigest.isEqual(of(sale, id, token).proof.getBytes(UTF_8), proof.getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "A ticket for " + sale;
  }

  private static String masked(String id, String proof) {
    byte[] bytes = Base64.getUrlDecoder().decode(id);
    byte[] mask = Base64.getUrlDecoder().decode(proof);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] ^= mask[i];
    }
    return encoded(bytes);
  }

  private static String encoded(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
