package dev.stockade.sink;

import dev.stockade.redis.RedisSettings;
import dev.stockade.store.Keys;
import org.jspecify.annotations.Nullable;

/** What a sink copies from and to. Without a management port it listens on nothing. */
public record SinkSettings(
    RedisSettings redis,
    Keys keys,
    PostgresUrl postgres,
    String managementHost,
    @Nullable Integer managementPort) {}
