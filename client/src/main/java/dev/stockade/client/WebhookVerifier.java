package dev.stockade.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Checks the signatures of webhooks, as Standard Webhooks has them. It is thread-safe. */
public final class WebhookVerifier {
  private static final String ALGORITHM = "HmacSHA256";
  private static final Duration TOLERANCE = Duration.ofMinutes(5);

  private final List<SecretKeySpec> keys;

  /** Accepts what is signed with any of these secrets, each {@code whsec_} and then Base64. */
  public WebhookVerifier(String secret, String... others) {
    keys = Stream.concat(Stream.of(secret), Stream.of(others)).map(WebhookVerifier::key).toList();
  }

  /**
   * The webhook in a request, if it was signed within five minutes of now.
   *
   * @param headers gives a header's value by its name in lower case, or null
   * @param body the bytes as they came, since parsing and writing them again changes them
   */
  public Webhook verify(Function<String, @Nullable String> headers, byte[] body)
      throws InvalidWebhookException {
    String id = header(headers, "webhook-id");
    String timestamp = header(headers, "webhook-timestamp");
    List<String> offered = List.of(header(headers, "webhook-signature").split(" "));
    if (!isRecent(timestamp)) {
      throw new InvalidWebhookException("webhook-timestamp is not within five minutes of now");
    }
    byte[] prefix = (id + "." + timestamp + ".").getBytes(UTF_8);
    if (keys.stream().noneMatch(key -> contains(offered, signature(key, prefix, body)))) {
      throw new InvalidWebhookException("webhook-signature fits none of the secrets");
    }
    JsonNode data = Json.parse(body).path("data");
    if (!data.path("saleId").isTextual()) {
      throw new InvalidWebhookException("The body is signed, but is not an event of Stockade's");
    }
    boolean itemsOmitted = data.path("itemsOmitted").asBoolean();
    return new Webhook(id, data.path("saleId").asText(), Event.read(data), itemsOmitted);
  }

  private static SecretKeySpec key(String secret) {
    try {
      return new SecretKeySpec(
          Base64.getDecoder().decode(secret.replaceFirst("^whsec_", "")), ALGORITHM);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("A secret must be whsec_ and then Base64", e);
    }
  }

  private static String header(Function<String, @Nullable String> headers, String name)
      throws InvalidWebhookException {
    String value = headers.apply(name);
    if (value == null) {
      throw new InvalidWebhookException("The header " + name + " is missing");
    }
    return value;
  }

  private static boolean isRecent(String timestamp) {
    return timestamp.matches("\\d{1,12}")
        && Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp))
            <= TOLERANCE.toSeconds();
  }

  private static String signature(SecretKeySpec key, byte[] prefix, byte[] body) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      mac.update(prefix);
      return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
    }
  }

  /** Compares in constant time, so that no timing gives a signature away. */
  private static boolean contains(List<String> offered, String expected) {
    return offered.stream()
        .anyMatch(each -> MessageDigest.isEqual(expected.getBytes(UTF_8), each.getBytes(UTF_8)));
  }
}
