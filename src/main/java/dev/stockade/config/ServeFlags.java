package dev.stockade.config;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.auth.Guard;
import dev.stockade.auth.KeyRing;
import dev.stockade.pass.PassVerifier;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.redis.fitness.DurabilityRequirement;
import dev.stockade.redis.replication.WaitReplicas;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The service's flags, and the rules that tie them together. */
public final class ServeFlags {
  private static final int MOST_PORT = 65_535;
  private static final Pattern PUBLIC_URL =
      Pattern.compile("https?://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?(/[\\w./~%-]*)?");
  private static final long MEGABYTE = 1 << 20;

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
      names = "--public-port",
      paramLabel = "PORT",
      description =
          "Also serves the waiting page and public joins, and nothing else, on a port for the internet.")
  private @Nullable Integer publicPort;

  @Option(
      names = "--public-url",
      paramLabel = "URL",
      description = "Where buyers reach the waiting page. Makes waitUrl absolute.")
  private String publicUrl = "";

  @Mixin private KeyFlags keyFlags = new KeyFlags();

  @Option(names = "--insecure-no-auth", description = "Allows any --http-host with no keys.")
  private boolean insecure;

  @Mixin private JoinFlags joinFlags = new JoinFlags();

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
      description =
          "Past it, requests get 503 at once. Heavy reads and the public each have as many again. Default: 10000.")
  private int maxInFlight = 10_000;

  @Mixin private ConnectionFlags connectionFlags = new ConnectionFlags();

  @Option(
      names = "--max-unsent-megabytes",
      paramLabel = "N",
      description =
          "Memory for answers that clients have yet to read. Default: a quarter of the heap.")
  private int maxUnsentMegabytes = (int) (Runtime.getRuntime().maxMemory() / 4 / MEGABYTE);

  @Option(
      names = "--stall-timeout-seconds",
      paramLabel = "N",
      description = "Cuts off a client that takes none of its answer for so long. Default: 30.")
  private int stallTimeoutSeconds = 30;

  // A load balancer must be the one to close, and Google's waits for 600 s.
  @Option(
      names = "--idle-timeout-seconds",
      paramLabel = "N",
      description = "Closes a silent connection, even one that waits. Default: 620.")
  private int idleTimeoutSeconds = 620;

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
          "Pairs of HTTP and inventory verticles; --public-port gets as many again. Default: one for every two cores, up to 8.")
  private int eventLoops = Math.max(1, Math.min(8, Runtime.getRuntime().availableProcessors() / 2));

  @Option(
      names = "--log-slow-millis",
      paramLabel = "N",
      description = "Logs where the time went for requests that take so long. Default: off.")
  private @Nullable Integer logSlowMillis;

  @Option(
      names = "--demo",
      description = "Creates the sale demo, and prints a curl line that buys from it.")
  private boolean demo;

  public HttpSettings http() {
    KeyRing keys = keyFlags.keys();
    if (!Guard.isLoopback(host)) {
      if (keys.isOpen() && !insecure) {
        throw new BadSetting(
            "--http-host",
            "is not loopback, so set --shop-keys and --admin-keys, or --keys, or --keys-file, or --insecure-no-auth");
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
    if (publicPort != null
        && publicPort != 0
        && (publicPort == port || publicPort.equals(managementPort))) {
      throw new BadSetting("--public-port", "must differ from --http-port and --management-port");
    }
    return new HttpSettings(
        host,
        BadSetting.requireRange("--http-port", port, 0, MOST_PORT),
        managementPort == null
            ? null
            : BadSetting.requireRange("--management-port", managementPort, 0, MOST_PORT),
        publicPort == null
            ? null
            : BadSetting.requireRange("--public-port", publicPort, 0, MOST_PORT),
        publicUrl(),
        keys,
        insecure,
        redis.requestTimeout(),
        Duration.ofSeconds(
            BadSetting.requireRange("--idle-timeout-seconds", idleTimeoutSeconds, 1, 86_400)),
        Duration.ofSeconds(
            BadSetting.requireRange("--stall-timeout-seconds", stallTimeoutSeconds, 1, 86_400)),
        BadSetting.requireRange("--max-in-flight", maxInFlight, 1, 1_000_000),
        MEGABYTE
            * BadSetting.requireRange("--max-unsent-megabytes", maxUnsentMegabytes, 1, 1_000_000),
        connectionFlags.limits(publicPort != null, maxInFlight, eventLoops()));
  }

  private String publicUrl() {
    if (!publicUrl.isEmpty() && !PUBLIC_URL.matcher(publicUrl).matches()) {
      throw new BadSetting(
          "--public-url", "must look like https://wait.shop.example, with no query");
    }
    return publicUrl.replaceFirst("/+$", "");
  }

  /** Has the keys of {@link #http} follow --keys-file, until this Vert.x closes. */
  public void watchKeysFile(Vertx vertx) {
    keyFlags.watchFile(vertx);
  }

  public PassVerifier passes() {
    return joinFlags.verifier(eventLoops());
  }

  public RedisFlags redis() {
    return redis;
  }

  /** How to use the Redis that holds the sales. */
  public RedisSettings redisSettings(RedisUrl url) {
    return redis.settingsFor(url).requiring(durability());
  }

  // With no keys and on loopback, somebody is only trying Stockade out.
  private DurabilityRequirement durability() {
    boolean trial = keyFlags.keys().isOpen() && Guard.isLoopback(host);
    return trial ? DurabilityRequirement.OPTIONAL : redis.durability();
  }

  /** The servers of --lock-quorum, or none. */
  public List<RedisSettings> lockQuorum() {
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
                    redis.settingsFor(url).tls(),
                    null,
                    WaitReplicas.AUTO,
                    redis.requestTimeout(),
                    durability()))
        .toList();
  }

  public Path dataDir() {
    return dataDir;
  }

  public Duration shutdownDelay() {
    return Duration.ofMillis(
        BadSetting.requireRange("--shutdown-delay-millis", shutdownDelayMillis, 0, 600_000));
  }

  /** How long a request must take to be logged, or null if none is. */
  public @Nullable Duration slowRequest() {
    return logSlowMillis == null
        ? null
        : Duration.ofMillis(
            BadSetting.requireRange("--log-slow-millis", logSlowMillis, 0, 3_600_000));
  }

  public Duration warmUp() {
    int usual = redis.url() == null ? 0 : 5;
    return Duration.ofSeconds(
        BadSetting.requireRange(
            "--warm-up-seconds", requireNonNullElse(warmUpSeconds, usual), 0, 600));
  }

  public int eventLoops() {
    return BadSetting.requireRange("--event-loops", eventLoops, 1, 256);
  }

  public boolean demo() {
    return demo;
  }
}
