package dev.stockade.redis.fitness;

/** What a master must be able to keep. Falling short of it stops calls; the rest is a warning. */
public enum DurabilityRequirement {
  /** For a trial, a process that only follows the feed, or {@code --allow-volatile-redis}. */
  OPTIONAL,
  /** An acknowledged write must survive a crash of Redis. */
  WRITES,
  /** As {@link #WRITES}, and a key with a TTL, such as a held lock, must not be evicted. */
  EXPIRING_KEYS
}
