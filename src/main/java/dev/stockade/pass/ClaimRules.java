package dev.stockade.pass;

import com.nimbusds.jose.Payload;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import dev.stockade.json.Fields;
import dev.stockade.json.IdentityJson;
import dev.stockade.json.JsonInput;
import io.vertx.core.buffer.Buffer;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a pass must say, once its signature is known to be good. Null accepts any value. */
public record ClaimRules(@Nullable String issuer, @Nullable String audience) {
  private static final String OWN_CLAIM = "stockade";

  // Many providers set nbf to the moment of signing, and their clock may be ahead of ours.
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

  Pass read(Payload payload, String sale) {
    Map<String, Object> json = payload.toJSONObject();
    if (json == null) {
      throw new InvalidPassException("must hold a JSON object");
    }
    try {
      JWTClaimsSet claims = JWTClaimsSet.parse(json);
      checkTimes(json);
      checkParties(claims);
      // A number that is not exact would give two buyers one name.
      if (claims.getSubject() == null || json.get("sub") instanceof Double) {
        throw new InvalidPassException("must name its buyer in sub, as text");
      }
      String buyer = Limits.text("sub", claims.getSubject());
      Map<String, Object> own = claims.getJSONObjectClaim(OWN_CLAIM);
      return own == null ? new Pass(buyer, List.of(), 1) : withOwnClaim(buyer, own, sale);
    } catch (ParseException | InvalidInputException e) {
      throw new InvalidPassException(
          "has a bad claim: " + String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
    }
  }

  // Not by the library's dates, which overflow: a time far off could land on the other side of now.
  private static void checkTimes(Map<String, Object> json) {
    double now = System.currentTimeMillis() / 1_000.0;
    if (!(json.get("exp") instanceof Number expiry)) {
      throw new InvalidPassException("must have the claim exp");
    }
    if (now >= expiry.doubleValue()) {
      throw new InvalidPassException("has expired");
    }
    if (json.get("nbf") instanceof Number start
        && now + CLOCK_SKEW.toSeconds() < start.doubleValue()) {
      throw new InvalidPassException("is not valid yet");
    }
  }

  private void checkParties(JWTClaimsSet claims) {
    if (issuer != null && !issuer.equals(claims.getIssuer())) {
      throw new InvalidPassException("is from another issuer (iss)");
    }
    if (audience != null && !claims.getAudience().contains(audience)) {
      throw new InvalidPassException("is for another audience (aud)");
    }
  }

  // An unknown field is refused, since a mistyped "sale" would make the pass good for every sale.
  private static Pass withOwnClaim(String buyer, Map<String, Object> claim, String sale) {
    Fields own =
        JsonInput.read(Buffer.buffer(JSONObjectUtils.toJSONString(Map.of(OWN_CLAIM, claim))))
            .object(OWN_CLAIM)
            .only("sale", "identities", "weight");
    if (own.has("sale") && !own.text("sale").equals(sale)) {
      throw new InvalidPassException("is for another sale");
    }
    return new Pass(
        buyer,
        IdentityJson.read(sale, own, Limits.IDENTITIES),
        (int) own.number("weight", 1, Limits.WEIGHT, 1));
  }
}
