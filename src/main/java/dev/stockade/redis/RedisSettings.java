package dev.stockade.redis;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How to reach a Redis deployment. The timings of retries all follow from the request timeout. */
public record RedisSettings(
    RedisUrl url,
    @Nullable Path caFile,
    @Nullable String sentinelPassword,
    WaitReplicas waitReplicas,
    Duration requestTimeout) {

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
