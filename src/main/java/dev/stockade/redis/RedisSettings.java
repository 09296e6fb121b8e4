package dev.stockade.redis;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.redis.connection.Dialer;
import dev.stockade.redis.connection.Tls;
import dev.stockade.redis.fitness.DurabilityRequirement;
import dev.stockade.redis.fitness.ServerCheck;
import dev.stockade.redis.replication.WaitReplicas;
import io.vertx.core.Vertx;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How to reach a Redis deployment. The timings of retries all follow from the request timeout. */
public record RedisSettings(
    RedisUrl url,
    @Nullable Tls tls,
    Dialer.@Nullable Login sentinelLogin,
    WaitReplicas waitReplicas,
    Duration requestTimeout,
    DurabilityRequirement durability) {
  /** Settings under which a Redis that can lose data is used, with a warning. */
  public RedisSettings(
      RedisUrl url,
      @Nullable Tls tls,
      Dialer.@Nullable Login sentinelLogin,
      WaitReplicas waitReplicas,
      Duration requestTimeout) {
    this(url, tls, sentinelLogin, waitReplicas, requestTimeout, DurabilityRequirement.OPTIONAL);
  }

  public RedisSettings requiring(DurabilityRequirement needed) {
    return new RedisSettings(url, tls, sentinelLogin, waitReplicas, requestTimeout, needed);
  }

  /** The same for a client that keeps locks, which are keys with a TTL. */
  public RedisSettings forLocks() {
    return durability == DurabilityRequirement.OPTIONAL
        ? this
        : requiring(DurabilityRequirement.EXPIRING_KEYS);
  }

  Dialer serverDialer(Vertx vertx) {
    return dialer(vertx, new Dialer.Login(url.username(), url.password(), url.database()));
  }

  Dialer sentinelDialer(Vertx vertx) {
    return dialer(vertx, requireNonNullElse(sentinelLogin, new Dialer.Login(null, null, 0)));
  }

  private Dialer dialer(Vertx vertx, Dialer.Login login) {
    Tls secured = url.tls() ? requireNonNullElse(tls, new Tls(null, null)) : null;
    return new Dialer(vertx, login, secured, url.seeds(), silenceMillis());
  }

  ServerCheck serverCheck(boolean awaitsReplica) {
    return new ServerCheck(
        url.kind() == RedisUrl.Kind.CLUSTER, waitReplicas, durability, awaitsReplica);
  }

  /** How long after it is sent a call may still start. Only then is it safe to send it again. */
  long leaseMillis() {
    return requestTimeout.toMillis() / 3;
  }

  long replicaWaitMillis() {
    return Math.max(1, requestTimeout.toMillis() / 6);
  }

  /** How long a server may owe a reply before its connection counts as dead. */
  long silenceMillis() {
    return Math.max(1_000, requestTimeout.toMillis() / 2);
  }

  /** How long a request that has not been sent waits out an outage before it is refused. */
  long patienceMillis() {
    return requestTimeout.toMillis() / 6;
  }

  @Override
  public String toString() {
    return url.toString();
  }
}
