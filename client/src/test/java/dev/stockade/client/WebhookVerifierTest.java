package dev.stockade.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example shop's check has it verify what the real sender posts. */
class WebhookVerifierTest {
  private static final String KEY = "the key of the webhook tests";
  private static final String BODY =
      """
      {"type": "queue-drawn", "timestamp": "2027-01-01T10:00:00.000Z", "data":
        {"saleId": "drop", "seq": 7, "at": "2027-01-01T10:00:00.000Z", "type": "queue-drawn", "seed": "ab"}}""";

  private final WebhookVerifier verifier = new WebhookVerifier(secret("an older key"), secret(KEY));

  @Test
  void acceptsAnySignatureByAnyOfItsSecrets() throws Exception {
    Map<String, String> headers = signed(KEY, 0, BODY);
    headers.compute("webhook-signature", (name, ours) -> "v1,b3RoZXI= " + ours);

    Webhook webhook = verifier.verify(headers::get, BODY.getBytes(UTF_8));

    assertThat(webhook.id()).isEqualTo("msg-7");
    assertThat(webhook.saleId()).isEqualTo("drop");
    assertThat(webhook.event().seed()).isEqualTo("ab");
    assertThat(webhook.itemsOmitted()).isFalse();
  }

  @Test
  void saysWhenTheItemsWereLeftOut() throws Exception {
    String body =
        """
        {"data": {"saleId": "drop", "seq": 7, "at": "2027-01-01T10:00:00.000Z",
          "type": "stock-changed", "reason": null, "items": [], "itemsOmitted": true}}""";
    Webhook webhook = verifier.verify(signed(KEY, 0, body)::get, body.getBytes(UTF_8));
    assertThat(webhook.itemsOmitted()).isTrue();
    assertThat(webhook.event().items()).isEmpty();
  }

  @Test
  void refusesAnotherKeyBodyOrTime() throws Exception {
    assertRefused(signed("another key", 0, BODY), BODY, "none of the secrets");
    assertRefused(signed(KEY, 0, BODY), BODY + " ", "none of the secrets");
    assertRefused(signed(KEY, -400, BODY), BODY, "five minutes");
    assertRefused(signed(KEY, 400, BODY), BODY, "five minutes");
    assertRefused(signed(KEY, 0, "[]"), "[]", "not an event");
  }

  @ParameterizedTest
  @ValueSource(strings = {"webhook-id", "webhook-timestamp", "webhook-signature"})
  void refusesAChangedOrMissingHeader(String name) throws Exception {
    Map<String, String> headers = signed(KEY, 0, BODY);
    headers.put(name, "0" + headers.get(name));
    assertRefused(headers, BODY, "none of the secrets");
    headers.put(name, "");
    assertRefused(headers, BODY, "webhook-");
    headers.remove(name);
    assertRefused(headers, BODY, name + " is missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"whsec_", "whsec_not Base64"})
  void refusesAMalformedSecret(String secret) {
    assertThatThrownBy(() -> new WebhookVerifier(secret))
        .hasMessage("A secret must be whsec_ and then Base64");
  }

  private void assertRefused(Map<String, String> headers, String body, String cause) {
    assertThatThrownBy(() -> verifier.verify(headers::get, body.getBytes(UTF_8)))
        .isInstanceOf(InvalidWebhookException.class)
        .hasMessageContaining(cause);
  }

  private static String secret(String key) {
    return "whsec_" + Base64.getEncoder().encodeToString(key.getBytes(UTF_8));
  }

  private static Map<String, String> signed(String key, long secondsFromNow, String body)
      throws GeneralSecurityException {
    String time = Long.toString(Instant.now().getEpochSecond() + secondsFromNow);
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
    byte[] digest = mac.doFinal(("msg-7." + time + "." + body).getBytes(UTF_8));
    String signature = "v1," + Base64.getEncoder().encodeToString(digest);
    return new HashMap<>(
        Map.of("webhook-id", "msg-7", "webhook-timestamp", time, "webhook-signature", signature));
  }
}
