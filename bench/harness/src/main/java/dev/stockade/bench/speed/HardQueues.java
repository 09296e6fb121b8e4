package dev.stockade.bench.speed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.RedisServer.Timing;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.report.Table;
import dev.stockade.testkit.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Queues whose shape could make turns late, or keep Redis busy for long. */
final class HardQueues {
  private static final int MIXED_ITEMS = 100;
  private static final int LARGEST_CART = 20;
  private static final int WIDE_CARTS = 600;
  private static final int LINES = 10;
  private static final int UNITS_FREED = 4;
  private static final Duration JOINS_UNDER_WAY = Duration.ofMillis(500);

  /** So many connections that some joins are always waiting for Redis. */
  private static final int JOINING = 2_000;

  private final RedisServer redis;
  private final StockadeSeller stockade;
  private final Burst burst;
  private final int size;

  private HardQueues(Contender contender, int size) {
    this.size = size;
    redis = contender.redis();
    stockade = contender.stockade();
    burst = new Burst(stockade.service());
    redis.flush();
  }

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    int rounds = settings.fewerRounds();
    int size = settings.operations;
    return new Rows(settings)
        .add("first-turn", rounds, each -> new HardQueues(each, 2 * size).openWhileJoining())
        .add("wide-carts", rounds, each -> new HardQueues(each, size).readWideCarts())
        .add("restock", rounds, each -> new HardQueues(each, Math.min(size, 10_000)).restockAll())
        .add("equal-carts", rounds, each -> new HardQueues(each, 2 * size).freeUnitsInTurn())
        .measure(stage.field().stockade());
  }

  private List<Figure> openWhileJoining() {
    Sale sale = open(Sale.of(MIXED_ITEMS, LARGEST_CART), true);
    List<String> skus = sale.skus();
    IntFunction<Request> join =
        n ->
            Request.purchase(
                sale, List.of(skus.get(n % MIXED_ITEMS)), 1 + n / MIXED_ITEMS % LARGEST_CART);
    burst.send(size, 202, join);
    CompletableFuture<Double> opening =
        Await.inBackground(
            () -> {
              Await.pause(JOINS_UNDER_WAY);
              return Await.secondsFor(
                  () -> {
                    stockade.resume(sale);
                    Wait.until("a turn has begun", () -> stockade.count(sale, "held") > 0);
                  });
            });
    new Burst(stockade.service(), JOINING)
        .sendWhile(n -> !opening.isDone(), join, (reply, n) -> reply.expect(202));
    String title = "100 items and carts of 1 to 20 units, while joins go on: the first turn";
    return List.of(Figure.seconds(title, opening.join()));
  }

  private List<Figure> readWideCarts() {
    Sale sale = Sale.of(LINES * LINES, 0).as(Sale.Kind.QUEUED);
    List<String> parts = sale.skus();
    List<Map<String, ?>> items = new ArrayList<>(items(sale));
    List<String> bundles = IntStream.range(0, LINES).mapToObj(n -> "bundle" + n).toList();
    for (int n = 0; n < LINES; n++) {
      List<?> uses =
          parts.subList(n * LINES, (n + 1) * LINES).stream()
              .map(sku -> Map.of("sku", sku))
              .toList();
      items.add(Map.of("sku", bundles.get(n), "stock", 0, "uses", uses));
    }
    stockade.open(sale, Map.of("items", items, "queue", Map.of()));
    burst.send(size, 202, n -> Request.purchase(sale, List.of(parts.get(n % parts.size()))));
    List<Request> reads = new ArrayList<>();
    new Burst(stockade.service(), LINES)
        .send(
            WIDE_CARTS,
            202,
            n -> Request.purchase(sale, bundles),
            (reply, n) -> reads.add(Request.read(sale, reply.json())));
    List<Integer> statuses = new ArrayList<>();
    Burst atOnce = new Burst(stockade.service(), WIDE_CARTS);
    Timing timing =
        redis.time(
            () -> atOnce.send(WIDE_CARTS, reads::get, (reply, n) -> statuses.add(reply.status())));
    return List.of(
        Figure.longestCall("Reading 600 waiting carts that each take 110 items", timing),
        new Figure(
            "Of those reads, not answered", 0, WIDE_CARTS - Collections.frequency(statuses, 200)));
  }

  private List<Figure> restockAll() {
    Sale sale = open(Sale.of(size, 0), false);
    List<String> skus = sale.skus();
    burst.send(size - 1, 202, n -> Request.purchase(sale, List.of(skus.get(n))));
    JsonNode last = join(sale, skus.get(size - 1));
    Timing timing =
        redis.time(
            () -> {
              stockade.restock(sale, skus, 1);
              stockade.awaitTurn(sale, last);
            });
    stockade.awaitHeld(sale, size);
    return List.of(Figure.longestCall("Restocking " + Table.whole(size) + " wanted items", timing));
  }

  /** Each unit is taken away before the other comes, so no cart of A and B ever fits. */
  private List<Figure> freeUnitsInTurn() {
    Sale sale = open(Sale.of(3, 0), false);
    List<String> pair = sale.skus().subList(0, 2);
    String unrelated = sale.skus().get(2);
    burst.send(size, 202, n -> Request.purchase(sale, pair));
    double micros = 0;
    double seconds = 0;
    for (int unit = 0; unit < UNITS_FREED; unit++) {
      String freed = pair.get(unit % 2);
      JsonNode last = join(sale, unrelated);
      long start = System.nanoTime();
      micros +=
          redis.cpuMicrosFor(
              () -> {
                stockade.restock(sale, List.of(freed, unrelated), 1);
                stockade.awaitTurn(sale, last);
              });
      seconds += (System.nanoTime() - start) / 1e9;
      stockade.restock(sale, List.of(freed), -1);
    }
    String title = Table.whole(size) + " carts want A and B, which come free in turn";
    return List.of(
        new Figure(title + ": Redis ms for each unit", 1, micros / 1e3 / UNITS_FREED),
        Figure.seconds("An unrelated buyer's wait for a turn meanwhile", seconds / UNITS_FREED));
  }

  /** With a queue and no limits. */
  private Sale open(Sale sale, boolean paused) {
    stockade.open(sale, Map.of("items", items(sale), "queue", Map.of(), "paused", paused));
    return sale.as(Sale.Kind.QUEUED);
  }

  private static List<Map<String, ?>> items(Sale sale) {
    return sale.skus().stream()
        .<Map<String, ?>>map(sku -> Map.of("sku", sku, "stock", sale.stockPerItem()))
        .toList();
  }

  private JsonNode join(Sale sale, String sku) {
    return stockade.service().exchange(Request.purchase(sale, List.of(sku))).expect(202).json();
  }
}
