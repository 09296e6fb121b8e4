package dev.stockade.pass;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The public keys of whoever signs passes. They are read on a thread of their own, so a pass whose
 * key is known never waits for the provider, and a read that fails leaves the old keys in force.
 */
public final class ProviderKeys implements AutoCloseable {
  static final Set<JWSAlgorithm> ALGORITHMS = Set.of(JWSAlgorithm.RS256, JWSAlgorithm.ES256);

  private static final Logger log = LoggerFactory.getLogger(ProviderKeys.class);
  private static final int LEAST_RSA_BITS = 2_048;

  // Anybody can send an unknown key id, so that causes a read only this often.
  private static final Duration COOLDOWN = Duration.ofSeconds(5);

  // A pass that waits for a read holds an admission slot.
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

  private record Key(@Nullable String id, JWSAlgorithm algorithm, JWSVerifier verifier) {}

  private final KeySetSource source;
  private final Duration refreshPeriod;
  private final ScheduledExecutorService reader =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("join-jwks", true));
  // Null until a read has succeeded.
  private volatile @Nullable List<Key> keys;
  private boolean failing;

  // Guarded by this.
  private CompletableFuture<?> latestRead = completedFuture(null);
  private CompletableFuture<?> readOrTimeout = latestRead;
  private Deadline cooldown = Deadline.in(Duration.ZERO);

  /**
   * A file is read at once, and a mistake in it throws {@link IllegalArgumentException}. A provider
   * that is down must not keep the service from starting.
   *
   * @param refreshPeriod how long a key that was withdrawn may go on working
   */
  public ProviderKeys(KeySetSource source, Duration refreshPeriod) {
    this.source = source;
    this.refreshPeriod = refreshPeriod;
    if (source instanceof KeySetSource.InFile) {
      List<Key> first = read(source);
      if (first.isEmpty()) {
        throw new IllegalArgumentException(
            "has no RSA key of 2,048 bits or more, and no P-256 key");
      }
      keys = first;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until close.
  synchronized void start() {
    if (keys == null) {
      beginRead();
    }
    long period = refreshPeriod.toMillis();
    reader.scheduleWithFixedDelay(this::refresh, period, period, MILLISECONDS);
  }

  /** The keys that may have signed a pass. If none is known, the keys may have rotated. */
  CompletableFuture<List<JWSVerifier>> verifiersFor(JWSHeader header) {
    List<JWSVerifier> known = known(header);
    if (!known.isEmpty()) {
      return completedFuture(known);
    }
    return readSoon()
        .handle(
            (done, tooSlow) -> {
              List<JWSVerifier> found = known(header);
              if (found.isEmpty() && (tooSlow != null || keys == null)) {
                throw new UnavailableException("The keys that sign passes could not be read.");
              }
              return found;
            });
  }

  @Override
  public void close() {
    reader.shutdownNow();
  }

  private List<JWSVerifier> known(JWSHeader header) {
    List<Key> all = keys;
    String id = header.getKeyID();
    return all == null
        ? List.of()
        : all.stream()
            .filter(key -> key.algorithm.equals(header.getAlgorithm()))
            .filter(key -> id == null || key.id == null || id.equals(key.id))
            .map(Key::verifier)
            .toList();
  }

  private synchronized CompletableFuture<?> readSoon() {
    if (latestRead.isDone() && cooldown.remainingMillis() <= 0) {
      cooldown = Deadline.in(COOLDOWN);
      beginRead();
    }
    return latestRead.isDone() ? latestRead : readOrTimeout;
  }

  private void beginRead() {
    latestRead = CompletableFuture.runAsync(this::refresh, reader);
    readOrTimeout = latestRead.copy().orTimeout(LONGEST_WAIT.toMillis(), MILLISECONDS);
  }

  private void refresh() {
    try {
      List<Key> read = read(source);
      keys = read;
      if (read.isEmpty()) {
        log.warn("--join-jwks has no key for RS256 or ES256, so no such pass is accepted");
      } else if (failing) {
        log.info("--join-jwks can be read again");
      }
      failing = false;
    } catch (IllegalArgumentException e) {
      if (!failing) {
        log.warn("--join-jwks {}. Keys that were read before stay in force", e.getMessage());
      }
      failing = true;
    }
  }

  private static List<Key> read(KeySetSource source) {
    try {
      List<Key> usable = new ArrayList<>();
      for (JWK jwk : source.read().getKeys()) {
        Key key = keyOf(jwk);
        if (key != null
            && !KeyUse.ENCRYPTION.equals(jwk.getKeyUse())
            && (jwk.getAlgorithm() == null || key.algorithm.equals(jwk.getAlgorithm()))) {
          usable.add(key);
        }
      }
      return usable;
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot be read: " + e, e);
    } catch (ParseException | JOSEException | RuntimeException e) {
      throw new IllegalArgumentException("is not a JSON Web Key Set: " + e.getMessage(), e);
    }
  }

  private static @Nullable Key keyOf(JWK jwk) throws JOSEException {
    if (jwk instanceof RSAKey rsa && rsa.size() >= LEAST_RSA_BITS) {
      return new Key(jwk.getKeyID(), JWSAlgorithm.RS256, new RSASSAVerifier(rsa));
    }
    if (jwk instanceof ECKey ec && ec.getCurve().equals(Curve.P_256)) {
      return new Key(jwk.getKeyID(), JWSAlgorithm.ES256, new ECDSAVerifier(ec));
    }
    return null;
  }
}
