package dev.stockade.config;

import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.redis.connection.Dialer;
import dev.stockade.redis.connection.Tls;
import dev.stockade.redis.fitness.DurabilityRequirement;
import dev.stockade.redis.replication.WaitReplicas;
import dev.stockade.store.Keys;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where Redis is and how to use it. */
public final class RedisFlags {
  private static final String LOCAL = "local";

  @Option(
      names = "--redis",
      paramLabel = "URL",
      description = {
        "redis://host:6379/0, redis-sentinel://h1:26379,h2:26379/name or redis-cluster://h1:6379,h2:6379; rediss... for TLS. The service defaults to local, a child process."
      })
  private String url = LOCAL;

  @Option(names = "--redis-username", paramLabel = "NAME", description = "An ACL user.")
  private @Nullable String username;

  @Option(names = "--redis-password", paramLabel = "SECRET", description = "Its password.")
  private @Nullable String password;

  @Option(
      names = "--redis-ca-file",
      paramLabel = "FILE",
      description = "PEM certificates to trust in place of the system's.")
  private @Nullable Path caFile;

  @Option(
      names = "--redis-cert-file",
      paramLabel = "FILE",
      description = "A PEM client certificate, for servers that ask for one.")
  private @Nullable Path certFile;

  @Option(names = "--redis-key-file", paramLabel = "FILE", description = "Its PEM private key.")
  private @Nullable Path keyFile;

  @Option(
      names = "--sentinel-username",
      paramLabel = "NAME",
      description = "An ACL user of the Sentinels.")
  private @Nullable String sentinelUsername;

  @Option(
      names = "--sentinel-password",
      paramLabel = "SECRET",
      description = "The Sentinels' own password.")
  private @Nullable String sentinelPassword;

  @Option(
      names = "--key-prefix",
      paramLabel = "TEXT",
      description = "Begins every key, to share a Redis. Default: stockade.")
  private String keyPrefix = "stockade";

  @Option(
      names = "--wait-replicas",
      paramLabel = "N|all|auto",
      description =
          "Replicas that must have a change before it is acknowledged. Default: auto, which is all that were online in the last 60 s; all with Sentinel or Cluster.")
  private String waitReplicas = "auto";

  @Option(
      names = "--allow-volatile-redis",
      description =
          "Uses a Redis that can lose sales or locks: one with neither appendfsync always nor a replica, or one that evicts.")
  private boolean allowVolatile;

  @Option(
      names = "--request-timeout-millis",
      paramLabel = "N",
      description = "Every request is answered by then. Default: 3000.")
  private int requestTimeoutMillis = 3_000;

  /** The URL that was given, or null for a local Redis. */
  public @Nullable RedisUrl url() {
    if (url.equals(LOCAL)) {
      if (waitReplicas().count() > 0) {
        throw new BadSetting("--wait-replicas", "needs --redis: the local Redis has no replicas");
      }
      return null;
    }
    RedisUrl parsed =
        BadSetting.parse("--redis", url, RedisUrl::parse).withCredentials(username, password);
    if (caFile != null && !parsed.tls()) {
      throw new BadSetting("--redis-ca-file", "needs a --redis URL that begins with rediss");
    }
    if (certFile != null && !parsed.tls()) {
      throw new BadSetting("--redis-cert-file", "needs a --redis URL that begins with rediss");
    }
    return parsed;
  }

  /** These flags' settings, for the given URL or any other. A volatile Redis is only warned of. */
  public RedisSettings settingsFor(RedisUrl target) {
    WaitReplicas wait = waitReplicas();
    // Sentinels and clusters say which replicas can be promoted, so there is nothing to remember.
    if (wait.equals(WaitReplicas.AUTO) && target.kind() != RedisUrl.Kind.STANDALONE) {
      wait = WaitReplicas.ALL;
    }
    return new RedisSettings(target, tls(), sentinelLogin(), wait, requestTimeout());
  }

  /** What a Redis must keep before real sales may depend on it. */
  public DurabilityRequirement durability() {
    return allowVolatile ? DurabilityRequirement.OPTIONAL : DurabilityRequirement.WRITES;
  }

  private WaitReplicas waitReplicas() {
    return BadSetting.parse("--wait-replicas", waitReplicas, WaitReplicas::parse);
  }

  private Dialer.Login sentinelLogin() {
    if (sentinelUsername != null && sentinelPassword == null) {
      throw new BadSetting("--sentinel-username", "needs --sentinel-password");
    }
    return new Dialer.Login(sentinelUsername, sentinelPassword, 0);
  }

  private Tls tls() {
    requireReadable("--redis-ca-file", caFile);
    requireReadable("--redis-cert-file", certFile);
    requireReadable("--redis-key-file", keyFile);
    if (certFile != null && keyFile != null) {
      return new Tls(caFile, new Tls.Identity(certFile, keyFile));
    }
    if (certFile != null || keyFile != null) {
      throw new BadSetting("--redis-cert-file", "and --redis-key-file must be given together");
    }
    return new Tls(caFile, null);
  }

  private static void requireReadable(String flag, @Nullable Path file) {
    if (file != null && !(Files.isReadable(file) && Files.isRegularFile(file))) {
      throw new BadSetting(flag, "is not a file that can be read");
    }
  }

  public Duration requestTimeout() {
    return Duration.ofMillis(
        BadSetting.requireRange("--request-timeout-millis", requestTimeoutMillis, 100, 60_000));
  }

  public Keys keys() {
    // A brace would change which part of a key picks its shard.
    if (!keyPrefix.matches("[\\w.:-]{1,64}")) {
      throw new BadSetting("--key-prefix", "must be 1 to 64 of A-Z a-z 0-9 . _ : -");
    }
    return new Keys(keyPrefix);
  }
}
