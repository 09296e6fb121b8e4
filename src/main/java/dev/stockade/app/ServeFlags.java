package dev.stockade.app;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.cli.BadSetting;
import dev.stockade.cli.RedisFlags;
import dev.stockade.http.HttpSettings;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.redis.replication.WaitReplicas;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The service's flags, and the rules that tie them together. */
public final class ServeFlags {
  private static final int MOST_PORT = 65_535;

  @Option(
      names = "--http-host",
      paramLabel = "HOST",
      description = "Any but loopback needs keys and --redis. Default: 127.0.0.1.")
  private String host = "127.0.0.1";

  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      description = "0 takes a free one. Default: 8080.")
  private int port = 8080;

  @Option(
      names = "--management-port",
      paramLabel = "PORT",
      description = "Moves health and metrics to a port of their own.")
  private @Nullable Integer managementPort;

  @Option(
      names = "--shop-keys",
      paramLabel = "KEYS",
      description = "Comma-separated keys that may buy and lock.")
  private String shopKeys = "";

  @Option(
      names = "--admin-keys",
      paramLabel = "KEYS",
      description = "Comma-separated keys that may do anything.")
  private String adminKeys = "";

  @Option(names = "--insecure-no-auth", description = "Allows any --http-host with no keys.")
  private boolean insecure;

  @Mixin private RedisFlags redis = new RedisFlags();

  @Option(
      names = "--lock-quorum",
      paramLabel = "URLS",
      description = "Three or five independent Redis servers, comma-separated: locks use Redlock.")
  private String lockQuorum = "";

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Where the local Redis keeps its files. Default: ./data.")
  private Path dataDir = Path.of("data");

  @Option(
      names = "--max-in-flight",
      paramLabel = "N",
      description = "Past it, requests get 503 at once. Default: 10000.")
  private int maxInFlight = 10_000;

  // Longer than the longest wait that a request can ask for.
  @Option(
      names = "--idle-timeout-seconds",
      paramLabel = "N",
      description = "Closes a silent connection, even one that waits. Default: 75.")
  private int idleTimeoutSeconds = 75;

  @Option(
      names = "--shutdown-delay-millis",
      paramLabel = "N",
      description = "How long to go on serving, unready, after SIGTERM. Default: 0.")
  private int shutdownDelayMillis;

  @Option(
      names = "--warm-up-seconds",
      paramLabel = "N",
      description =
          "How long to rehearse purchases before reporting ready. Default: 5; 0 with the local Redis.")
  private @Nullable Integer warmUpSeconds;

  @Option(
      names = "--event-loops",
      paramLabel = "N",
      description =
          "Pairs of HTTP and inventory verticles. Default: one for every two cores, up to 8.")
  private int eventLoops = Math.max(1, Math.min(8, Runtime.getRuntime().availableProcessors() / 2));

  @Option(
      names = "--demo",
      description = "Creates the sale demo, and prints a curl line that buys from it.")
  private boolean demo;

  HttpSettings http() {
    List<String> shop = keys("--shop-keys", shopKeys);
    List<String> admin = keys("--admin-keys", adminKeys);
    if (!Collections.disjoint(shop, admin)) {
      throw new BadSetting("--shop-keys", "must not repeat an admin key");
    }
    if (!HttpSettings.isLoopback(host)) {
      if (shop.isEmpty() && admin.isEmpty() && !insecure) {
        throw new BadSetting(
            "--http-host",
            "is not loopback, so set --shop-keys and --admin-keys, or --insecure-no-auth");
      }
      if (redis.url() == null) {
        throw new BadSetting(
            "--http-host",
            "is not loopback, so set --redis: instances must not each sell from a Redis of their own");
      }
    }
    if (managementPort != null && managementPort != 0 && managementPort == port) {
      throw new BadSetting("--management-port", "must differ from --http-port");
    }
    return new HttpSettings(
        host,
        BadSetting.requireRange("--http-port", port, 0, MOST_PORT),
        managementPort == null
            ? null
            : BadSetting.requireRange("--management-port", managementPort, 0, MOST_PORT),
        shop,
        admin,
        insecure,
        redis.requestTimeout(),
        Duration.ofSeconds(
            BadSetting.requireRange("--idle-timeout-seconds", idleTimeoutSeconds, 1, 86_400)),
        BadSetting.requireRange("--max-in-flight", maxInFlight, 1, 1_000_000));
  }

  RedisFlags redis() {
    return redis;
  }

  /** The servers of --lock-quorum, or none. */
  List<RedisSettings> lockQuorum() {
    if (lockQuorum.isBlank()) {
      return List.of();
    }
    // A password may hold a comma.
    List<RedisUrl> urls =
        Arrays.stream(lockQuorum.strip().split("\\s*,\\s*(?=redis[\\w-]*://)", -1))
            .map(url -> BadSetting.parse("--lock-quorum", url, RedisUrl::parse))
            .toList();
    if (urls.stream().anyMatch(url -> url.kind() != RedisUrl.Kind.STANDALONE)) {
      throw new BadSetting("--lock-quorum", "must name single servers, not Sentinels or clusters");
    }
    if (urls.size() != 3 && urls.size() != 5) {
      throw new BadSetting("--lock-quorum", "must be three or five URLs, separated by commas");
    }
    if (urls.stream().map(RedisUrl::seeds).distinct().count() < urls.size()) {
      throw new BadSetting("--lock-quorum", "must not name a server twice");
    }
    return urls.stream()
        .map(
            url ->
                new RedisSettings(
                    url,
                    redis.settingsFor(url).caFile(),
                    null,
                    WaitReplicas.NONE,
                    redis.requestTimeout()))
        .toList();
  }

  Path dataDir() {
    return dataDir;
  }

  Duration shutdownDelay() {
    return Duration.ofMillis(
        BadSetting.requireRange("--shutdown-delay-millis", shutdownDelayMillis, 0, 600_000));
  }

  Duration warmUp() {
    int usual = redis.url() == null ? 0 : 5;
    return Duration.ofSeconds(
        BadSetting.requireRange(
            "--warm-up-seconds", requireNonNullElse(warmUpSeconds, usual), 0, 600));
  }

  int eventLoops() {
    return BadSetting.requireRange("--event-loops", eventLoops, 1, 256);
  }

  boolean demo() {
    return demo;
  }

  private static List<String> keys(String flag, String commaSeparated) {
    List<String> keys =
        Arrays.stream(commaSeparated.split(","))
            .map(String::strip)
            .filter(key -> !key.isEmpty())
            .toList();
    if (!keys.stream().allMatch(key -> key.matches("[!-~]+"))) {
      throw new BadSetting(
          flag, "must be keys of printable ASCII without spaces, separated by commas");
    }
    return keys;
  }
}
