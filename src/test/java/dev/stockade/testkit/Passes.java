package dev.stockade.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.json.JsonObject;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.ECPoint;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.HmacUtils;

/** Makes passes with the JDK alone, so that the service's JWT library is not its own judge. */
public final class Passes {
  public static final String SECRET = "a secret of at least thirty-two bytes";
  public static final String ISSUER = "https://login.shop.example";
  public static final String AUDIENCE = "drops";

  /** A key pair for RS256 or ES256. */
  public record Key(String id, KeyPair pair) {
    public static Key rsa(String id, int bits) {
      return generate(id, "RSA", bits);
    }

    public static Key ec(String id) {
      return generate(id, "EC", 256);
    }

    public String sign(JsonObject claims) {
      return sign(pair.getPublic() instanceof RSAPublicKey ? "RS256" : "ES256", claims);
    }

    public String sign(String algorithm, JsonObject claims) {
      String text = unsigned(JsonObject.of("alg", algorithm, "kid", id), claims);
      String scheme = algorithm.startsWith("RS") ? "withRSA" : "withECDSAinP1363Format";
      try {
        Signature signature = Signature.getInstance("SHA" + algorithm.substring(2) + scheme);
        signature.initSign(pair.getPrivate());
        signature.update(text.getBytes(UTF_8));
        return text + "." + encode(signature.sign());
      } catch (GeneralSecurityException e) {
        throw new AssertionError(e);
      }
    }

    public JsonObject jwk() {
      if (pair.getPublic() instanceof RSAPublicKey rsa) {
        return JsonObject.of("kty", "RSA", "kid", id, "e", "AQAB")
            .put("n", number(rsa.getModulus(), rsa.getModulus().bitLength() / 8));
      }
      ECPoint point = ((ECPublicKey) pair.getPublic()).getW();
      return JsonObject.of("kty", "EC", "kid", id, "crv", "P-256")
          .put("x", number(point.getAffineX(), 32))
          .put("y", number(point.getAffineY(), 32));
    }

    private static Key generate(String id, String kind, int bits) {
      try {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(kind);
        generator.initialize(bits);
        return new Key(id, generator.generateKeyPair());
      } catch (GeneralSecurityException e) {
        throw new AssertionError(e);
      }
    }

    private static String number(BigInteger value, int bytes) {
      return encode(HexFormat.of().parseHex(("%0" + 2 * bytes + "x").formatted(value)));
    }
  }

  private Passes() {}

  /** Good claims, for ten minutes. */
  public static JsonObject claims(String buyer) {
    long expiry = Instant.now().getEpochSecond() + 600;
    return JsonObject.of("sub", buyer, "exp", expiry, "iss", ISSUER, "aud", AUDIENCE);
  }

  public static String sign(JsonObject claims) {
    return sign("HS256", SECRET.getBytes(UTF_8), claims);
  }

  public static String sign(String algorithm, byte[] secret, JsonObject claims) {
    String text = unsigned(JsonObject.of("alg", algorithm), claims);
    return text
        + "."
        + encode(new HmacUtils("HmacSHA" + algorithm.substring(2), secret).hmac(text));
  }

  public static String unsigned(JsonObject header, JsonObject claims) {
    return encode(header.toBuffer().getBytes()) + "." + encode(claims.toBuffer().getBytes());
  }

  public static String keySet(JsonObject... jwks) {
    return JsonObject.of("keys", List.of(jwks)).encode();
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
