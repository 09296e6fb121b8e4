package dev.stockade.app;

import static java.util.Objects.requireNonNull;

import dev.stockade.bus.InventoryClient;
import dev.stockade.bus.InventoryVerticle;
import dev.stockade.config.BadSetting;
import dev.stockade.config.EventLoops;
import dev.stockade.config.HttpSettings;
import dev.stockade.config.ServeFlags;
import dev.stockade.fault.Deadline;
import dev.stockade.http.Audience;
import dev.stockade.http.HttpShared;
import dev.stockade.http.HttpVerticle;
import dev.stockade.http.health.Health;
import dev.stockade.lock.LockSettings;
import dev.stockade.lock.Locks;
import dev.stockade.metrics.Metrics;
import dev.stockade.pass.PassVerifier;
import dev.stockade.redis.LocalRedis;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.store.Keys;
import dev.stockade.tracing.Tracing;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One instance of Stockade, wired by hand. Start and close it from outside any event loop. */
public final class Service implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Service.class);
  // For audits and exports. Ordinary requests end within their own timeout.
  private static final Duration DRAIN_ALLOWANCE = Duration.ofSeconds(10);

  private final ServeFlags flags;
  private final HttpSettings settings;
  private final Duration shutdownDelay;
  private final Duration warmUpLength;
  private final Keys keys;
  private final PassVerifier passes;
  private final List<RedisSettings> lockQuorum;
  private final Metrics metrics = new Metrics();
  private final Health health = new Health();
  private final List<HttpVerticle> httpVerticles = new ArrayList<>();
  private final Tracing tracing;
  private final Vertx vertx;
  // The public has threads of its own, or each confirm would wait behind a whole crowd's polls.
  private final @Nullable Vertx publicVertx;
  private @Nullable LocalRedis localRedis;
  private @Nullable Locks locks;
  private volatile @Nullable WarmUp warmUp;
  private boolean serving;

  public Service(ServeFlags flags) {
    this.flags = flags;
    settings = flags.http();
    shutdownDelay = flags.shutdownDelay();
    warmUpLength = flags.warmUp();
    keys = flags.redis().keys();
    lockQuorum = flags.lockQuorum();
    passes = flags.passes();
    tracing = new Tracing(System.getenv(), flags.slowRequest());
    vertx = newVertx(flags.eventLoops());
    publicVertx = settings.publicPort() == null ? null : newVertx(flags.eventLoops());
  }

  /** Returns once it listens. It becomes ready later, when Redis has answered. */
  public synchronized void start() throws IOException {
    RedisSettings redis = flags.redisSettings(redisUrl());
    locks = Locks.deploy(vertx, lockSettings(redis), metrics).await();
    Future<Void> locksConnected = locks.firstContact();
    passes.start();
    HttpShared shared =
        HttpShared.of(vertx, settings, hostName(), health, metrics, passes, locks, tracing);
    List<InventoryVerticle> inventories =
        new ArrayList<>(serve(Audience.SHOP, vertx, redis, shared));
    if (publicVertx != null) {
      inventories.addAll(serve(Audience.PUBLIC, publicVertx, redis, shared));
    }
    flags.watchKeysFile(vertx);
    serving = true;
    String url = "http://" + shared.hostName() + ":" + port();
    log.info("Listening on {}, selling from {}", url, redis);
    if (settings.publicPort() != null) {
      log.info("The waiting page is also on port {}", publicPort());
    }

    warmUp = warmUpLength.isZero() ? null : new WarmUp(newVertx(1));
    Future.all(inventories.stream().map(InventoryVerticle::firstContact).toList())
        .compose(connected -> locksConnected)
        .compose(connected -> warmUp(redis, shared.locks()))
        .compose(
            warm ->
                flags.demo()
                    ? Demo.ensure(vertx, inventories.get(0).inventory(), settings.requestTimeout())
                        .mapEmpty()
                    : Future.succeededFuture())
        .onSuccess(prepared -> becomeReady(url));
  }

  public int port() {
    return httpVerticles.get(0).port();
  }

  /** The port of the waiting page, which is the main one unless it has its own. */
  public int publicPort() {
    return httpVerticles.get(httpVerticles.size() - 1).port();
  }

  public int managementPort() {
    return httpVerticles.get(0).managementPort();
  }

  synchronized boolean isServing() {
    return serving;
  }

  /** Unready, drain, close: in that order, so that no request in flight is dropped. */
  @Override
  public synchronized void close() {
    if (health.isStopping()) {
      return;
    }
    health.stopping();
    WarmUp running = warmUp;
    if (running != null) {
      running.close();
    }
    if (serving) {
      log.info("Stopping");
      // Load balancers take a moment to notice, and go on sending until they do.
      for (Deadline delay = Deadline.in(shutdownDelay); delay.remainingMillis() > 0; ) {
        LockSupport.parkNanos(delay.end() - System.nanoTime());
      }
      requireNonNull(locks).stopWaiting();
      Duration patience = settings.requestTimeout().plus(DRAIN_ALLOWANCE);
      Future.join(httpVerticles.stream().map(http -> http.drain(patience)).toList())
          .otherwiseEmpty()
          .await();
      locks.close().await();
    }
    if (publicVertx != null) {
      publicVertx.close().await();
    }
    vertx.close().await();
    tracing.close();
    passes.close();
    metrics.close();
    closeLocalRedis();
  }

  private static Vertx newVertx(int eventLoops) {
    Vertx vertx = EventLoops.start(eventLoops);
    InventoryClient.registerCodec(vertx);
    return vertx;
  }

  private Future<Void> warmUp(RedisSettings redis, Locks locks) {
    WarmUp pending = warmUp;
    return pending == null || health.isStopping()
        ? Future.succeededFuture()
        : pending.run(warmUpLength, settings, redis, keys, locks).andThen(done -> warmUp = null);
  }

  private RedisUrl redisUrl() throws IOException {
    RedisUrl given = flags.redis().url();
    if (given != null) {
      return given;
    }
    try {
      localRedis = LocalRedis.start(flags.dataDir());
    } catch (FileSystemException e) {
      throw new BadSetting(
          "--data-dir", "must be a folder that can be written to: " + e.getMessage());
    }
    return localRedis.url();
  }

  private LockSettings lockSettings(RedisSettings redis) {
    return new LockSettings(
        lockQuorum.isEmpty() ? List.of(redis) : lockQuorum,
        keys.prefix(),
        (settings.maxInFlight() + 1) / 2);
  }

  // Event loops are handed out in turn, so deploying kind after kind gives each loop one pair.
  private List<InventoryVerticle> serve(
      Audience audience, Vertx loops, RedisSettings redis, HttpShared shared) {
    List<InventoryVerticle> inventories = new ArrayList<>();
    for (int i = 0; i < flags.eventLoops(); i++) {
      InventoryVerticle inventory = new InventoryVerticle(redis, keys, metrics, health::isStopping);
      loops
          .deployVerticle(audience == Audience.SHOP ? inventory : inventory.withoutSweeping())
          .await();
      inventories.add(inventory);
    }
    for (InventoryVerticle inventory : inventories) {
      listen(loops, new HttpVerticle(shared, inventory.inventory(), audience));
    }
    return inventories;
  }

  private void listen(Vertx loops, HttpVerticle http) {
    Throwable failure =
        loops
            .deployVerticle(http)
            .transform(result -> Future.succeededFuture(result.cause()))
            .await();
    if (failure != null) {
      String ports =
          (settings.managementPort() == null
                  ? ""
                  : " or on --management-port " + settings.managementPort())
              + (settings.publicPort() == null
                  ? ""
                  : " or on --public-port " + settings.publicPort());
      throw new BadSetting(
          "--http-port",
          "cannot be used: could not listen on "
              + settings
              + ports
              + " ("
              + failure.getMessage()
              + ")");
    }
    httpVerticles.add(http);
  }

  private String hostName() throws UnknownHostException {
    String host = settings.host();
    if (host.equals("0.0.0.0") || host.equals("::")) {
      // In a container this is the pod's name, which the resolver may not know.
      String name = System.getenv("HOSTNAME");
      return name != null ? name : InetAddress.getLocalHost().getHostName();
    }
    return host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
  }

  private void becomeReady(String url) {
    health.started();
    log.info("Ready");
    if (flags.demo()) {
      System.out.println(Demo.invitation(url, settings));
    }
  }

  private void closeLocalRedis() {
    try {
      if (localRedis != null) {
        localRedis.close();
      }
    } catch (IOException e) {
      log.warn("Could not release the data folder: {}", e.getMessage());
    }
  }
}
