package dev.stockade.faults;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A sale with a queue and a few pairs of boots. Buyers keep joining, and a clerk cancels each turn
 * in sight, so that turns keep starting. It records all that they are told.
 */
final class Drop {
  private static final String DEFINITION =
      """
      {'items':[{'sku':'boot','stock':3}],'holdSeconds':3600,'queue':{},
       'opensAt':'2999-01-01T00:00:00Z'}""";
  private static final int EARLY_BUYERS = 12;
  private static final long THINK_MILLIS = 60;

  private final Fleet fleet;
  private final SaleApi sale;
  private final List<Future<Void>> clients;
  private final Queue<JsonObject> purchasesSeen = new ConcurrentLinkedQueue<>();
  private final Set<JsonObject> queuesSeen = ConcurrentHashMap.newKeySet();
  private final AtomicInteger joined = new AtomicInteger();
  private final AtomicInteger requests = new AtomicInteger();
  private volatile boolean over;

  /** Creates the sale, which is not yet open. */
  Drop(Fleet fleet, String saleId, ExecutorService threads) {
    this.fleet = fleet;
    sale = fleet.api(0).sale(saleId);
    Wait.until("the drop exists", () -> sale.api().put(sale.path(), DEFINITION).status() < 300);
    clients =
        List.of(
            threads.submit((Callable<Void>) this::keepJoining),
            threads.submit((Callable<Void>) this::keepCancelling));
  }

  SaleApi sale() {
    return sale;
  }

  /** Nobody asks for the draw: it must follow from the time. */
  void openIn(long millis) {
    Wait.until("there are lots to draw", () -> joined.get() >= EARLY_BUYERS);
    Wait.until(
        "the opening is set",
        () ->
            sale.patch(JsonObject.of("opensAt", Instant.now().plusMillis(millis).toString()))
                    .status()
                == 200);
  }

  void awaitJoining() {
    int before = joined.get();
    Wait.until("buyers join", () -> joined.get() > before + 1);
  }

  /** Gives everybody who still waits a turn, and checks the history. */
  Map<Checker.Violation, List<String>> finish() throws Exception {
    over = true;
    for (Future<Void> client : clients) {
      client.get(90, TimeUnit.SECONDS);
    }
    SaleApi last = sale.via(fleet.api(0));
    Wait.until(
        "the drop is restocked",
        () ->
            last.patch("{'opensAt':null}").status() == 200
                && last.changeStock("{'items':[{'sku':'boot','delta':100000}]}").status() == 200);
    Wait.until(
        "nobody waits", () -> last.read().json().getJsonObject("queue").getLong("waiting") == 0);
    last.assertConsistent();
    return DropChecker.check(List.copyOf(purchasesSeen), queuesSeen, last.events());
  }

  private Void keepJoining() throws InterruptedException {
    for (int n = 0; !over; n++) {
      Shopper shopper = new Shopper(fleet, sale, new Order("buyer-" + n, 1), n % Fleet.SIZE, true);
      if (n % 3 == 0) {
        shopper.batchWith(new Batches(fleet, sale));
      }
      Answer answer = shopper.join();
      // The clerk may have cancelled its turn before a retry was answered.
      purchasesSeen.add(
          answer.status() < 300
              ? answer.json()
              : answer.expect("409 purchase-cancelled").json().getJsonObject("purchase"));
      if (joined.incrementAndGet() > EARLY_BUYERS) {
        Thread.sleep(THINK_MILLIS);
      }
    }
    return null;
  }

  private Void keepCancelling() throws InterruptedException {
    while (!over) {
      ask(HttpMethod.GET, "", null)
          .ifPresent(read -> queuesSeen.add(read.json().getJsonObject("queue").putNull("waiting")));
      List<JsonObject> holds =
          ask(HttpMethod.GET, "/purchases?status=held", null)
              .map(page -> page.objects("purchases"))
              .orElse(List.of());
      purchasesSeen.addAll(holds);
      for (JsonObject hold : holds) {
        ask(HttpMethod.POST, "/purchases/" + hold.getString("id") + "/cancel", "{'force':true}");
      }
      Thread.sleep(3 * THINK_MILLIS);
    }
    return null;
  }

  /** Empty unless the answer is a 200. */
  private Optional<Answer> ask(HttpMethod method, String path, String body) {
    Answer answer =
        fleet
            .api(requests.incrementAndGet() % Fleet.SIZE)
            .send(method, sale.path() + path, body)
            .otherwiseEmpty()
            .await();
    return Optional.ofNullable(answer).filter(each -> each.status() == 200);
  }
}
