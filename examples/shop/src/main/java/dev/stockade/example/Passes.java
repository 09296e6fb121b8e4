package dev.stockade.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Map;

/** Signs the pass with which a buyer's browser joins the queue. It needs no call to Stockade. */
final class Passes {
  private static final Duration LIFETIME = Duration.ofHours(1);

  private final byte[] secret;
  private final String sale;

  /** The secret is Stockade's --join-secret. */
  Passes(String secret, String sale) {
    this.secret = secret.getBytes(UTF_8);
    this.sale = sale;
  }

  String sign(String buyer) {
    JWTClaimsSet claims =
        new JWTClaimsSet.Builder()
            .subject(buyer)
            .expirationTime(Date.from(Instant.now().plus(LIFETIME)))
            .claim("stockade", Map.of("sale", sale))
            .build();
    SignedJWT pass = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
    try {
      pass.sign(new MACSigner(secret));
    } catch (JOSEException e) {
      throw new IllegalStateException("The join secret needs at least 32 bytes", e);
    }
    return pass.serialize();
  }
}
