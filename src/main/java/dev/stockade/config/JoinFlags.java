package dev.stockade.config;

import dev.stockade.pass.ClaimRules;
import dev.stockade.pass.KeySetSource;
import dev.stockade.pass.PassVerifier;
import dev.stockade.pass.ProviderKeys;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say whose passes let a browser join a queue. */
final class JoinFlags {
  private static final Duration KEY_REFRESH = Duration.ofMinutes(1);

  @Option(
      names = "--join-secret",
      paramLabel = "SECRETS",
      description = "Accepts HS256 passes. Comma-separated secrets, of 32 bytes or more.")
  private String secrets = "";

  @Option(
      names = "--join-jwks",
      paramLabel = "FILE|URL",
      description = "Accepts RS256 and ES256 passes by these keys. Needs the next two flags.")
  private String jwks = "";

  @Option(names = "--join-issuer", paramLabel = "TEXT", description = "What a pass's iss must be.")
  private String issuer = "";

  @Option(
      names = "--join-audience",
      paramLabel = "TEXT",
      description = "What a pass's aud must be.")
  private String audience = "";

  PassVerifier verifier(int threads) {
    ProviderKeys provider = provider();
    ClaimRules rules =
        new ClaimRules(issuer.isEmpty() ? null : issuer, audience.isEmpty() ? null : audience);
    return BadSetting.parse(
        "--join-secret",
        secrets,
        text -> new PassVerifier(KeyFlags.entries(text), provider, rules, threads));
  }

  private @Nullable ProviderKeys provider() {
    if (jwks.isEmpty()) {
      return null;
    }
    if (issuer.isEmpty() || audience.isEmpty()) {
      throw new BadSetting(
          "--join-jwks",
          "needs --join-issuer and --join-audience, since a provider signs for other sites too");
    }
    return BadSetting.parse(
        "--join-jwks", jwks, text -> new ProviderKeys(KeySetSource.of(text), KEY_REFRESH));
  }
}
