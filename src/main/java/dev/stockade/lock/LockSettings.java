package dev.stockade.lock;

import dev.stockade.redis.RedisSettings;
import java.util.List;

/**
 * Where an instance keeps its locks, and how many requests may wait for them.
 *
 * @param redis one deployment, or the servers of a quorum
 */
public record LockSettings(List<RedisSettings> redis, String keyPrefix, int mostWaiters) {}
