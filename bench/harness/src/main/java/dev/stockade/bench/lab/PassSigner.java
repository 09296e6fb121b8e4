package dev.stockade.bench.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs passes for public joins, with a secret and an RSA key that are made for this run. */
public final class PassSigner {
  /** How a pass is signed. */
  public enum Algorithm {
    HS256,
    RS256
  }

  private static final String NAME = "bench";

  private final String secret = UUID.randomUUID().toString();
  private final KeyPair keys =
      Unchecked.get(
          () -> {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
          });

  /** The flags with which an instance accepts these passes. */
  public List<String> flags(Lab lab) {
    RSAPublicKey key = (RSAPublicKey) keys.getPublic();
    Map<String, String> jwk =
        Map.of(
            "kty",
            "RSA",
            "kid",
            NAME,
            "n",
            unsigned(key.getModulus()),
            "e",
            unsigned(key.getPublicExponent()));
    Path file = lab.newFolder().resolve("jwks.json");
    Unchecked.run(() -> Http.JSON.writeValue(file.toFile(), Map.of("keys", List.of(jwk))));
    return List.of(
        "--join-secret=" + secret,
        "--join-jwks=" + file,
        "--join-issuer=" + NAME,
        "--join-audience=" + NAME);
  }

  public String sign(Algorithm algorithm, String buyer) {
    long expiry = Instant.now().plus(Duration.ofHours(1)).getEpochSecond();
    String signed =
        part(Map.of("alg", algorithm, "kid", NAME))
            + "."
            + part(Map.of("sub", buyer, "exp", expiry, "iss", NAME, "aud", NAME));
    return signed + "." + encode(Unchecked.get(() -> signature(algorithm, signed.getBytes(UTF_8))));
  }

  /** A pass with another's signature, which is only found out by verifying it. */
  public String forge() {
    String pass = sign(Algorithm.RS256, "one");
    String other = sign(Algorithm.RS256, "another");
    return pass.substring(0, pass.lastIndexOf('.')) + other.substring(other.lastIndexOf('.'));
  }

  private byte[] signature(Algorithm algorithm, byte[] signed) throws GeneralSecurityException {
    if (algorithm == Algorithm.HS256) {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
      return mac.doFinal(signed);
    }
    Signature rsa = Signature.getInstance("SHA256withRSA");
    rsa.initSign(keys.getPrivate());
    rsa.update(signed);
    return rsa.sign();
  }

  private static String part(Map<String, ?> fields) {
    return encode(Unchecked.get(() -> Http.JSON.writeValueAsBytes(fields)));
  }

  private static String unsigned(BigInteger number) {
    byte[] bytes = number.toByteArray();
    return encode(Arrays.copyOfRange(bytes, bytes[0] == 0 ? 1 : 0, bytes.length));
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
