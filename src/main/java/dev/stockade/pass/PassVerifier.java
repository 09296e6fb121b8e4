package dev.stockade.pass;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.MACVerifier;
import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.text.ParseException;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Checks passes, for all of an instance's event loops. The kind of a key fixes its algorithm: a
 * pass's header only says which keys to try.
 */
public final class PassVerifier implements AutoCloseable {
  private static final int LONGEST_PASS = 8 * 1024;

  // Far fewer than the public's admission slots, so that a flood of passes leaves room for polls.
  private static final int MOST_QUEUED = 1_000;

  private final List<JWSVerifier> secrets;
  private final @Nullable ProviderKeys provider;
  private final ClaimRules rules;

  // A public key takes up to a millisecond, which is too long for an event loop.
  private final ExecutorService workers;

  /** Throws {@link IllegalArgumentException} for a secret that is too short. */
  public PassVerifier(
      List<String> secrets, @Nullable ProviderKeys provider, ClaimRules rules, int threads) {
    this.secrets = secrets.stream().map(PassVerifier::verifierOf).toList();
    this.provider = provider;
    this.rules = rules;
    workers =
        new ThreadPoolExecutor(
            threads,
            threads,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_QUEUED),
            new DefaultThreadFactory("passes", true),
            (task, pool) -> {
              throw tooMany();
            });
  }

  /** One that accepts no pass. */
  public static PassVerifier none() {
    return new PassVerifier(List.of(), null, new ClaimRules(null, null), 1);
  }

  /** Begins to keep the provider's keys up to date. */
  public void start() {
    if (provider != null) {
      provider.start();
    }
  }

  /**
   * Throws or fails with {@link InvalidPassException}, or with {@link UnavailableException} if it
   * cannot tell. It may complete on any thread.
   */
  public CompletableFuture<Pass> verify(String text, String sale, Deadline deadline) {
    if (secrets.isEmpty() && provider == null) {
      throw new InvalidPassException(
          "cannot be checked, since neither --join-secret nor --join-jwks is set");
    }
    JWSObject pass = parse(text);
    JWSAlgorithm algorithm = pass.getHeader().getAlgorithm();
    if (algorithm.equals(JWSAlgorithm.HS256) && !secrets.isEmpty()) {
      return CompletableFuture.completedFuture(check(pass, secrets, sale));
    }
    if (provider == null || !ProviderKeys.ALGORITHMS.contains(algorithm)) {
      throw new InvalidPassException("is signed with an algorithm that is not accepted here");
    }
    return provider
        .verifiersFor(pass.getHeader())
        .thenApplyAsync(
            keys -> {
              if (deadline.isNear()) {
                throw tooMany();
              }
              return check(pass, keys, sale);
            },
            workers);
  }

  @Override
  public void close() {
    workers.shutdownNow();
    if (provider != null) {
      provider.close();
    }
  }

  private Pass check(JWSObject pass, List<JWSVerifier> keys, String sale) {
    for (JWSVerifier key : keys) {
      if (isSignedBy(pass, key)) {
        return rules.read(pass.getPayload(), sale);
      }
    }
    throw new InvalidPassException("is not signed by a key that is known here");
  }

  private static boolean isSignedBy(JWSObject pass, JWSVerifier key) {
    try {
      return pass.verify(key);
    } catch (JOSEException malformedSignature) {
      return false;
    }
  }

  private static JWSObject parse(String text) {
    if (text.length() > LONGEST_PASS) {
      throw new InvalidPassException("must be at most " + LONGEST_PASS / 1024 + " KiB");
    }
    try {
      return JWSObject.parse(text);
    } catch (ParseException | RuntimeException e) {
      // The library throws unchecked exceptions for some headers, and its messages may quote them.
      throw new InvalidPassException("is not a signed JWT");
    }
  }

  private static JWSVerifier verifierOf(String secret) {
    try {
      return new MACVerifier(secret.getBytes(UTF_8));
    } catch (JOSEException tooShort) {
      throw new IllegalArgumentException(
          "must be secrets of at least 32 bytes each, separated by commas", tooShort);
    }
  }

  private static UnavailableException tooMany() {
    return new UnavailableException("Too many passes are waiting to be checked.");
  }
}
