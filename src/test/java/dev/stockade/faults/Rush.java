package dev.stockade.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.impl.ZModem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A crowd that buys and confirms through a fleet, about half of it in batches, while a test does
 * its worst, and a reader that follows the feed. It records all that they are told, and ends by
 * selling out. Two drops run beside it in the same slot: one is giving turns when the fault comes,
 * and one opens during it.
 */
final class Rush implements AutoCloseable {
  private static final int STOCK = 1_000_000;
  private static final int CLIENTS = 16;
  private static final long THINK_MILLIS = 10;
  private static final long FAULT_BEGUN_MILLIS = 150;
  private static final int PROOF_OF_SELLING = 50;

  private final Fleet fleet;
  private final SaleApi sale;
  private final Batches batches;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> clients = new ArrayList<>();
  private final Future<List<JsonObject>> reader;
  private final List<Drop> drops;
  private final Queue<Order> orders = new ConcurrentLinkedQueue<>();
  private final AtomicInteger numbers = new AtomicInteger();
  private volatile boolean soldOut;
  private Duration recovery;

  /** Creates the sale, and returns when both instances are selling. */
  Rush(Fleet fleet, String saleId) {
    this.fleet = fleet;
    sale = fleet.api(0).sale(saleId);
    batches = new Batches(fleet, sale);
    String definition = "{'items':[{'sku':'shoe','stock':" + STOCK + "}],'holdSeconds':3600}";
    Wait.until("the sale exists", () -> sale.api().put(sale.path(), definition).status() < 300);
    drops = namesInTheSlotOf(saleId).limit(2).map(id -> new Drop(fleet, id, threads)).toList();
    drops.get(0).openIn(0);
    for (int i = 0; i < CLIENTS; i++) {
      clients.add(threads.submit((Callable<Void>) this::shopUntilRefused));
    }
    reader = threads.submit(this::followFeed);
    awaitSelling();
    drops.get(1).openIn(FAULT_BEGUN_MILLIS);
  }

  SaleApi sale() {
    return sale;
  }

  /** Waits until each instance has made a fair number of purchases from now on. */
  void awaitSelling() {
    IntStream.range(0, Fleet.SIZE).forEach(this::awaitSellingThrough);
  }

  void awaitJoining() {
    drops.forEach(Drop::awaitJoining);
  }

  void awaitSellingThrough(int instance) {
    long since = System.nanoTime();
    Wait.until(
        "instance " + instance + " sells",
        () -> purchasesThrough(instance, since).count() >= PROOF_OF_SELLING);
  }

  /** Call it the moment that Redis is fit to sell again: it times how long the fleet takes. */
  void awaitRecovery() {
    long ready = System.nanoTime();
    awaitSelling();
    for (int instance = 0; instance < Fleet.SIZE; instance++) {
      long first = purchasesThrough(instance, ready).mapToLong(Attempt::end).min().orElseThrow();
      Duration taken = Duration.ofNanos(first - ready);
      recovery = recovery == null || taken.compareTo(recovery) > 0 ? taken : recovery;
    }
  }

  /** Waits until so many more attempts to buy have been answered with 503. */
  void awaitUnavailable(int count) {
    long since = System.nanoTime();
    Wait.until(
        "buyers are turned away",
        () -> buysSince(since).filter(Attempt::isUnavailable).count() >= count);
  }

  /** Waits until each sale has been paused for a loss, and resumes it as an admin would. */
  void resumeAfterLoss() {
    for (SaleApi each : Stream.concat(Stream.of(sale), drops.stream().map(Drop::sale)).toList()) {
      Wait.until(
          each.path() + " is paused for its loss",
          () -> "data-loss".equals(each.read().text("pausedBy")));
      Wait.until("it is resumed", () -> each.patch("{'paused':false}").status() == 200);
    }
  }

  /** Sells out, and checks the history. */
  Verdict finish() throws Exception {
    // One buyer takes nearly all, so that the crowd soon fights over the last units.
    for (int left = 100; ; left *= 2) {
      int available = Integer.parseInt(sale.via(fleet.api(0)).counts("shoe").split("/", -1)[0]);
      Order bulk = newOrder(numbers.incrementAndGet(), available - left);
      if (new Shopper(fleet, sale, bulk, 0, true).buy().status() != 409) {
        break;
      }
    }
    for (Future<?> client : clients) {
      client.get(90, TimeUnit.SECONDS);
    }
    soldOut = true;
    List<JsonObject> eventsSeen = reader.get(90, TimeUnit.SECONDS);

    Books books = Books.of(sale.via(fleet.api(0)));
    assertThat(books.taken()).as("units taken when all were refused").isGreaterThanOrEqualTo(STOCK);
    assertThat(eventsSeen).as("events that the reader saw").isNotEmpty();
    assertThat(batches.shared()).as("requests that shared a batch").isPositive();
    List<Order> history = List.copyOf(orders);
    Findings found = new Findings();
    found.addAll(Checker.check(STOCK, history, eventsSeen, books));
    for (Drop drop : drops) {
      found.addAll(drop.finish());
    }
    return new Verdict(history, found.all(), recovery);
  }

  /** So that whatever befalls the sale's shard befalls these too. */
  private static Stream<String> namesInTheSlotOf(String saleId) {
    return Stream.iterate(0, n -> n + 1)
        .map(n -> saleId + "-drop-" + n)
        .filter(name -> ZModem.generate(name) == ZModem.generate(saleId));
  }

  private Void shopUntilRefused() throws InterruptedException {
    while (true) {
      int n = numbers.incrementAndGet();
      Order order = newOrder(n, 1);
      // Coprime periods, so that every mix of habits occurs.
      Shopper shopper = new Shopper(fleet, sale, order, n % Fleet.SIZE, n % 3 != 0);
      if (n % 11 < 6) {
        shopper.batchWith(batches);
      }
      Answer purchase = shopper.buy();
      if (purchase.status() == 409 && !purchase.text("code").equals("sale-paused")) {
        return null;
      }
      if (order.isBought() && n % 7 == 0) {
        shopper.buy(); // A double click.
      }
      if (order.isBought() && n % 5 < 3) {
        shopper.confirm(purchase);
      }
      Thread.sleep(THINK_MILLIS);
    }
  }

  private List<JsonObject> followFeed() throws InterruptedException {
    List<JsonObject> events = new ArrayList<>();
    for (int turn = 0; !soldOut; turn++) {
      String uri = sale.path() + "/events?after=" + events.size();
      Answer page =
          fleet.api(turn % Fleet.SIZE).send(HttpMethod.GET, uri, null).otherwiseEmpty().await();
      if (page != null && page.status() == 200) {
        events.addAll(page.objects("events"));
      }
      Thread.sleep(5 * THINK_MILLIS);
    }
    return events;
  }

  private Order newOrder(int number, int quantity) {
    Order order = new Order("shopper-" + number, quantity);
    orders.add(order);
    return order;
  }

  private Stream<Attempt> buysSince(long since) {
    return orders.stream()
        .flatMap(order -> order.buys().stream())
        .filter(attempt -> attempt.end() - since > 0);
  }

  private Stream<Attempt> purchasesThrough(int instance, long since) {
    return buysSince(since).filter(buy -> buy.instance() == instance && buy.status() == 201);
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
