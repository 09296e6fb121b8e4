package dev.stockade.store.migration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.async.Loop;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.redis.replication.WaitReplicas;
import dev.stockade.store.GoldenFile;
import dev.stockade.store.Keys;
import dev.stockade.store.migration.Migration.Next;
import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A migration loses nothing, whatever happens while it runs. */
class SaleMigrationTest {
  private static final String SALE = GoldenFile.STEM + "sale";
  private static final List<String> KEYS = Migrations.allKeys(new Keys("stockade"), "golden");
  private static final int THREE_PAGES = 1_200;
  private static final int LARGE = 12_000;

  // Adds purchases to v1.txt that were held, and then cancelled with a reason unless their number
  // is even.
  private static final String ADD_PURCHASES =
      """
      local sale, items, purchases, deadlines, feed = unpack(KEYS)
      local count, at, ends = tonumber(ARGV[1]), 1767225600000, 4922899200000
      local function store(n, was, status, reason)
        local id = redis.sha1hex(n):sub(1, 16)
        local state = struct.pack('>BI6I6I6I6ssssss', status, at, at + was, ends, 0, 'buyer-' .. n % 500, '', '',
          'sock\\t1\\n', '', '')
        redis.call('HSET', purchases, id, string.rep('A', 22) .. '\\0\\0' .. state)
        redis.call('RPUSH', feed, struct.pack('>BBssB', 4, was, reason, '', 0) .. id .. state)
        return id
      end
      for n = 1, count do redis.call('ZADD', deadlines, ends, struct.pack('>I6', ends) .. store(n, 0, 1, '')) end
      for n = 1, count, 2 do store(n, 1, 3, 'reason ' .. n) end
      local sock = redis.call('HGET', items, 'sock')
      local available = struct.unpack('>I6', sock)
      redis.call('HSET', items, 'sock', struct.pack('>I6I6', available - count / 2, count / 2) .. sock:sub(13))
      redis.call('HINCRBY', sale, 'available', -count / 2)
      redis.call('HINCRBY', sale, 'held', count / 2)
      """;

  @AutoClose private final RedisServer redis = RedisServer.start();
  private final Context loop = Loopback.VERTX.getOrCreateContext();

  @Test
  void aRunnerCanDieAfterAnyStep() {
    List<String> undisturbed = migrateUndisturbed();
    withClient(
        client -> {
          // Each needs some steps to find its feet, so the next gets one step further.
          for (int steps = 1; true; steps++) {
            redis.call("hdel", SALE, "lease:migration");
            if (takeSteps(new Migration(client, "golden", KEYS, "runner-" + steps), steps)
                == Next.DONE) {
              return;
            }
          }
        });
    assertThat(dump()).isEqualTo(undisturbed);
  }

  /**
   * With one name they share the lease, so that only the check of the progress keeps them apart.
   */
  @Test
  void runnersCanRaceForEveryStep() {
    List<String> undisturbed = migrateUndisturbed();
    withClient(
        client ->
            Future.all(
                    IntStream.range(0, 3)
                        .mapToObj(i -> new Migration(client, "golden", KEYS, "same"))
                        .map(
                            runner ->
                                onLoop(
                                    () ->
                                        Loop.whileTrue(
                                            () -> runner.step().map(next -> next != Next.DONE))))
                        .toList())
                .await());
    assertThat(dump()).isEqualTo(undisturbed);
  }

  @Test
  void aFailoverCanUndoStepsUnderARunner() {
    List<String> undisturbed = migrateUndisturbed();
    withClient(
        client -> {
          Migration runner = new Migration(client, "golden", KEYS, "runner");
          Map<String, Buffer> unstarted = backUp();
          takeSteps(runner, 4);
          Map<String, Buffer> begun = backUp();
          takeSteps(runner, 1);
          restore(begun);
          takeSteps(runner, 5);
          restore(unstarted);
          takeSteps(runner, Integer.MAX_VALUE);
        });
    assertThat(dump()).isEqualTo(undisturbed);
  }

  @Test
  void aLargeSaleIsRefusedWhileOthersSellAndOutlastsItsFirstRunner() {
    load(redis, LARGE);
    redis.call("hset", "stockade:{_catalog}:state", "lastSweep:2", 1, "lastTurn", 1);
    redis.call("zadd", "stockade:{_catalog}:sales", 0, "golden");
    withClient(client -> takeSteps(new Migration(client, "golden", KEYS, "dead"), 21));
    redis.call("hset", SALE, "lease:migration", "dead " + Long.MAX_VALUE);
    assertThat(redis.call("llen", GoldenFile.STEM + "feed").toInteger())
        .as("old events go as they are converted")
        .isLessThan(LARGE * 3 / 2);

    try (Log log = new Log();
        Instance instance =
            Instance.start(redis.url(), "--request-timeout-millis=30000", "--event-loops=2")) {
      SaleApi sale = instance.api().sale("golden");
      assertThat(sale.buyShoe("new", "k").expect("503 unavailable").text("detail"))
          .contains("being upgraded");
      instance
          .api()
          .newSale("{'items':[{'sku':'shoe','stock':1}]}")
          .buyShoe("new", "k")
          .expect("201");
      assertThat(instance.api().get("/v1/sales").expect("200").json().getJsonArray("unreadable"))
          .containsExactly("golden");

      redis.call("hset", SALE, "lease:migration", "dead 1");
      Wait.until(
          "it ends with no further request",
          () -> !log.linesWith("Migrated sale golden").isEmpty());
      assertThat(log.linesWith("Migrating sale golden")).isNotEmpty();
      assertWhole(sale, LARGE);
      assertThat(redis.call("hmget", "stockade:{_catalog}:state", "lastSweep:2", "lastTurn"))
          .containsOnlyNulls();
    }
  }

  @Test
  void aFullRedisMigratesToo() {
    load(redis, THREE_PAGES);
    redis.call("config", "set", "maxmemory", 1);
    try (Instance instance = Instance.start(redis.url(), "--request-timeout-millis=30000")) {
      assertWhole(instance.api().sale("golden"), THREE_PAGES);
    }
  }

  @Test
  void aClusterCanFailOverMeanwhile() {
    try (ClusterDeployment cluster = new ClusterDeployment(1);
        Instance instance = Instance.start(cluster.url())) {
      RedisServer master = cluster.masterOf("golden");
      RedisServer replica = cluster.replicasOf(master).get(0);
      load(master, LARGE);
      SaleApi sale = instance.api().sale("golden");
      Wait.until(
          "the replica has the sale",
          () -> master.info("master_repl_offset").equals(replica.info("master_repl_offset")));

      sale.api().get(sale.path()).expect("503 unavailable");
      replica.call("cluster", "failover", "takeover");

      Wait.until(
          "the sale is served",
          () ->
              !master.isMaster()
                  && sale.api().get(sale.path() + "/events?limit=1").status() == 200);
      assertWhole(sale, LARGE);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "hdel, MgC8cKHSgzGiiCFX, has no record",
    "hset, stray record, its feed lacks 1 of its purchases"
  })
  void aDamagedSaleIsRefusedAndItsRecordsAreKept(String command, String arguments, String cause) {
    GoldenFile.load(redis, 1);
    redis.call(
        command, Stream.of((GoldenFile.STEM + "purchases " + arguments).split(" ")).toArray());
    try (Log log = new Log();
        Instance instance = Instance.start(redis.url(), "--request-timeout-millis=30000")) {
      instance.api().get("/v1/sales/golden").expect("503 unavailable");
      assertThat(log.linesWith(cause)).isNotEmpty();
      assertThat(redis.call("hlen", GoldenFile.STEM + "purchases").toInteger()).isGreaterThan(1);
    }
  }

  private static void assertWhole(SaleApi sale, int purchases) {
    assertThat(sale.counts("sock"))
        .isEqualTo((999_999_999_998L - purchases / 2) + "/" + purchases / 2 + "/2");
    String last = sale.path() + "/events?after=" + (sale.read().json().getLong("seq") - 1);
    assertThat(sale.api().get(last).objects("events").get(0).getString("reason"))
        .isEqualTo("reason " + (purchases - 1));
    sale.assertConsistent();
  }

  private static void load(RedisServer server, int purchases) {
    GoldenFile.load(server, 1);
    List<Object> arguments = new ArrayList<>(List.of(ADD_PURCHASES, 5));
    Stream.of("sale", "items", "purchases", "deadlines", "feed")
        .forEach(name -> arguments.add(GoldenFile.STEM + name));
    arguments.add(purchases);
    server.call("eval", arguments.toArray());
  }

  /** Answers what that leaves, and puts the old sale back. */
  private List<String> migrateUndisturbed() {
    load(redis, THREE_PAGES);
    Map<String, Buffer> old = backUp();
    withClient(
        client -> takeSteps(new Migration(client, "golden", KEYS, "alone"), Integer.MAX_VALUE));
    List<String> migrated = dump();
    restore(old);
    return migrated;
  }

  private List<String> dump() {
    return GoldenFile.dump(redis, UnaryOperator.identity());
  }

  private Map<String, Buffer> backUp() {
    Map<String, Buffer> values = new HashMap<>();
    redis
        .call("keys", "*")
        .forEach(key -> values.put(key.toString(), redis.call("dump", key.toString()).toBuffer()));
    return values;
  }

  private void restore(Map<String, Buffer> values) {
    redis.call("flushall");
    values.forEach((key, value) -> redis.call("restore", key, 0, value));
  }

  private Next takeSteps(Migration runner, int most) {
    Next next = Next.STEP;
    for (int i = 0; i < most && next != Next.DONE; i++) {
      next = onLoop(runner::step).await();
    }
    return next;
  }

  private void withClient(Consumer<RedisClient> work) {
    RedisSettings settings =
        new RedisSettings(
            RedisUrl.parse(redis.url()), null, null, WaitReplicas.NONE, Duration.ofSeconds(30));
    RedisClient client =
        onLoop(
                () ->
                    Future.succeededFuture(
                        new RedisClient(Loopback.VERTX, settings, new Metrics())))
            .await();
    try {
      client.firstContact().await();
      work.accept(client);
    } finally {
      loop.runOnContext(now -> client.close());
    }
  }

  private <T> Future<T> onLoop(Supplier<Future<T>> work) {
    return Future.future(done -> loop.runOnContext(now -> work.get().onComplete(done)));
  }
}
