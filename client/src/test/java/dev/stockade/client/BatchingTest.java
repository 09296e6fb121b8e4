package dev.stockade.client;

import static dev.stockade.client.FaultyProxy.doneBut;
import static dev.stockade.client.FaultyProxy.problem;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.testkit.Wait;
import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Most tests fill the sale's slots with requests that the proxy holds, so that calls pile up. */
class BatchingTest extends ServiceTest {
  private static final Duration LONG = Duration.ofSeconds(60);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final CountDownLatch gate = new CountDownLatch(1);

  @BeforeEach
  void createSale() {
    stockShoes(10_000);
  }

  @Test
  void aLoneCallLeavesAtOnceByItsOwnRoute() {
    SaleClient shop = neverOvertaking(LONG, proxy.url());
    for (int i = 0; i < 3; i++) {
      ok(shop.buy(shoes(1)));
      shop.buy(shoes(1)).sendAsync().join().orElseThrow();
    }
    assertThat(proxy.paths).hasSize(6).allMatch(path -> path.endsWith("/purchases"));
  }

  @Test
  void callsThatPileUpLeaveTogetherAndEachGetsItsOwnOutcome() {
    List<Purchase> held = Stream.generate(() -> ok(sale.buy(shoes(1)))).limit(5).toList();
    IntFunction<String> id = i -> held.get(i).id();
    ok(stockade.purchase(held.get(4)).confirm());
    SaleClient shop = busy(LONG);
    IntFunction<PurchaseClient> on = i -> shop.purchase(id.apply(i), held.get(i).token());

    var bought = shop.buy(shoes(2).buyer("zoë \"靴\"").idempotencyKey("order\\8")).sendAsync();
    var refused = shop.buy(shoes(10_000)).sendAsync();
    var invalid = shop.buy(shoes(0)).sendAsync();
    var confirmed = on.apply(0).confirm("pay-1").sendAsync();
    var cancelled = on.apply(1).cancel().sendAsync();
    var extended = on.apply(2).extend(Duration.ofMinutes(20)).sendAsync();
    var changed = on.apply(3).change(new CartChange().item("shoe", 4)).sendAsync();
    var refunded = on.apply(4).refund(Refund.restocking().item("shoe", 1)).sendAsync();
    var read = shop.getPurchase(id.apply(3)).sendAsync();
    var missing = shop.getPurchase("\"},{").sendAsync();
    gate.countDown();

    assertThat(ok(sale.getPurchase(value(bought).id())).buyer()).isEqualTo("zoë \"靴\"");
    assertThat(ok(sale.lookup("zoë \"靴\"", "order\\8")).token()).isEqualTo(value(bought).token());
    assertThat(((Outcome.Refused<Purchase>) refused.join()).problem().code())
        .isIn(Problem.ALL_HELD, Problem.SOLD_OUT);
    assertThatThrownBy(invalid::join).hasCauseInstanceOf(StockadeException.class);
    assertThat(value(confirmed).paymentReference()).isEqualTo("pay-1");
    assertThat(value(cancelled).status()).isEqualTo(Purchase.Status.CANCELLED);
    assertThat(value(extended).expiresAt()).isAfter(held.get(2).expiresAt());
    assertThat(value(changed).items().get(0).quantity()).isEqualTo(4);
    assertThat(value(refunded).status()).isEqualTo(Purchase.Status.REFUNDED);
    assertThat(value(read).id()).isEqualTo(id.apply(3));
    assertThat(missing.join()).isInstanceOf(Outcome.Refused.class);
    assertThat(sentLater()).containsExactly("batch");
  }

  @Test
  void anEntryBringsItsRetryAfter() {
    ok(sale.buy(shoes(10_000)));
    var calls = buy(busy(LONG), 2);
    gate.countDown();

    Problem allHeld = ((Outcome.Refused<Purchase>) calls.get(0).join()).problem();
    assertThat(allHeld.retryAfter()).isPresent();
    assertThat(sentLater()).containsExactly("batch");
  }

  @Test
  void aBatchHasAtMost500Entries() {
    var calls = buy(busy(LONG), 1_200);
    gate.countDown();

    assertThat(calls.stream().map(call -> value(call).id()).distinct()).hasSize(1_200);
    assertThat(sentLater()).containsExactly("batch", "batch", "batch");
  }

  @Test
  void aBatchHasAtMostOneMebibyte() {
    SaleClient shop = busy(LONG);
    // Together they have 1.5 MB, but only half a million characters.
    Cart large = new Cart();
    IntStream.range(0, 50).forEach(i -> large.item("靴".repeat(250), 1));
    var calls = Stream.generate(() -> shop.buy(large).sendAsync()).limit(40).toList();
    gate.countDown();

    assertThat(calls).allMatch(call -> call.join() instanceof Outcome.Refused);
    assertThat(sentLater()).containsExactly("batch", "batch");
  }

  static Stream<Arguments> failuresOfAWholeBatch() {
    return Stream.of(
        Arguments.of(problem(503, "unavailable"), Outcome.Unavailable.class),
        Arguments.of(FaultyProxy.answer(429, ""), Outcome.Unavailable.class),
        Arguments.of(FaultyProxy.answer(503, "upstream reset"), Outcome.Unknown.class),
        Arguments.of(FaultyProxy.LOSE_ANSWER, Outcome.Unknown.class),
        Arguments.of(FaultyProxy.answer(200, "{\"results\":[]}"), Outcome.Unknown.class));
  }

  @ParameterizedTest
  @MethodSource
  void failuresOfAWholeBatch(FaultyProxy.Fault fault, Class<?> ofAWrite) {
    SaleClient shop = busy(Duration.ZERO);
    proxy.next(fault);
    var writes = buy(shop, 2);
    var read = shop.getPurchase("any").sendAsync();
    gate.countDown();

    assertThat(writes).allSatisfy(write -> assertThat(write.join()).isInstanceOf(ofAWrite));
    assertThat(read.join()).isInstanceOf(Outcome.Unavailable.class);
  }

  @Test
  void eachCallRetriesByItsKeyWhenABatchsAnswerIsLost() {
    SaleClient shop = busy(LONG);
    proxy.next(FaultyProxy.LOSE_ANSWER, doneBut(problem(504, "outcome-unknown")));
    var calls = buy(shop, 20);
    gate.countDown();

    calls.forEach(BatchingTest::value);
    assertThat(shoe().held()).isEqualTo(20);
  }

  @Test
  void anEntrys503And504ConcernThatCallAlone() {
    SaleClient shop = busy(Duration.ZERO);
    proxy.next(
        FaultyProxy.answer(
            200,
            """
            {"results": [{"status": 503, "body": {"code": "unavailable"}},
                         {"status": 504, "body": {"code": "outcome-unknown", "id": "p1"}},
                         {"status": 409, "body": {"code": "sold-out"}}]}"""));
    var calls = buy(shop, 3);
    gate.countDown();

    assertThat(calls.stream().map(CompletableFuture::join))
        .hasExactlyElementsOfTypes(
            Outcome.Unavailable.class, Outcome.Unknown.class, Outcome.Refused.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {404, 413})
  void callsGoAloneWhenAProxyTurnsTheirBatchDown(int status) {
    SaleClient shop = busy(Duration.ZERO);
    proxy.next(FaultyProxy.answer(status, "<html>"));
    var calls = buy(shop, 2);
    gate.countDown();

    calls.forEach(BatchingTest::value);
    assertThat(sentLater()).containsExactly("batch", "purchases", "purchases");
  }

  @Test
  void aCallThatHasEndedIsNotSentAgainWhenItsBatchIsTurnedDown() throws Exception {
    SaleClient shop = busy(LONG);
    var cancelled = shop.buy(shoes(10)).sendAsync();
    FutureTask<Outcome<Purchase>> interrupted = new FutureTask<>(shop.buy(shoes(100))::send);
    Thread caller = new Thread(interrupted);
    caller.start();
    Wait.until("it is queued", () -> caller.getState() == Thread.State.WAITING);
    var kept = shop.buy(shoes(1)).sendAsync();
    proxy.next(
        (exchange, upstream) -> {
          cancelled.cancel(false);
          caller.interrupt();
          caller.join();
          FaultyProxy.answer(413, "<html>").apply(exchange, upstream);
        });
    gate.countDown();

    value(kept);
    ok(shop.buy(shoes(1)));
    assertThat(sentLater()).containsExactly("batch", "purchases", "purchases");
    assertThat(shoe().held()).isEqualTo(2);
  }

  @Test
  void aCallThatWasCancelledBeforeItLeftIsNotInDoubt() {
    SaleClient shop = busy(Duration.ZERO);
    Call<Purchase> buy = shop.buy(shoes(1));
    buy.sendAsync().cancel(false);
    var kept = shop.buy(shoes(1)).sendAsync();
    gate.countDown();
    value(kept);
    proxy.always(problem(503, "unavailable"));

    assertThat(buy.send()).isInstanceOf(Outcome.Unavailable.class);
  }

  @Test
  void aCallThatEndsWhileItIsQueuedIsNeverSent() throws Exception {
    SaleClient shop = busy(LONG);
    shop.buy(shoes(10)).sendAsync().cancel(false);
    var timedOut = shop.buy(shoes(100)).sendAsync().orTimeout(1, MILLISECONDS);
    assertThatThrownBy(timedOut::join).hasCauseInstanceOf(TimeoutException.class);
    FutureTask<Outcome<Purchase>> interrupted = new FutureTask<>(shop.buy(shoes(1_000))::send);
    Thread caller = new Thread(interrupted);
    caller.start();
    Wait.until("it is queued", () -> caller.getState() == Thread.State.WAITING);
    caller.interrupt();
    assertThat(interrupted.get()).isInstanceOf(Outcome.Unavailable.class);
    var kept = buy(shop, 2);
    gate.countDown();

    kept.forEach(BatchingTest::value);
    assertThat(shoe().held()).isEqualTo(2);
  }

  @Test
  void hungRequestsDoNotHoldLaterCalls() {
    SaleClient shop = client(proxy.url()).attemptTimeout(Duration.ofHours(1)).build().sale(name);
    fillSlots(shop);

    assertThat(shop.buy(shoes(1)).sendAsync()).succeedsWithin(LONG).isInstanceOf(Outcome.Ok.class);
  }

  @Test
  void aBusySaleDoesNotHoldAnother() {
    Transport transport = transport(LONG, proxy.url());
    fillSlots(new SaleClient(transport, name));

    assertThat(new SaleClient(transport, "other").buy(shoes(1)).sendAsync())
        .succeedsWithin(LONG)
        .isInstanceOf(Outcome.Refused.class);
  }

  @Test
  void aCallbackThatBlocksDoesNotHoldTheRestOfItsBatch() {
    SaleClient shop = busy(LONG);
    AtomicInteger running = new AtomicInteger();
    CompletableFuture<Boolean> allRun = new CompletableFuture<>();
    for (var call : buy(shop, 8)) {
      var unused =
          call.thenRun(
              () -> {
                if (running.incrementAndGet() == 8) {
                  allRun.complete(true);
                }
                allRun.join();
              });
    }
    gate.countDown();

    assertThat(allRun).succeedsWithin(LONG);
  }

  @Test
  void threadsBuyThroughOneUrlWhileAnotherFails() throws IOException {
    try (FaultyProxy broken = new FaultyProxy(URL)) {
      broken.always(FaultyProxy.LOSE_ANSWER);
      SaleClient shop = client(broken.url(), proxy.url()).build().sale(name);
      Runnable buyTen = () -> IntStream.range(0, 10).forEach(i -> ok(shop.buy(shoes(1))));

      Collections.nCopies(32, buyTen).stream()
          .map(work -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
          .toList()
          .forEach(CompletableFuture::join);

      assertThat(shoe().held()).isEqualTo(320);
      assertThat(proxy.paths).anyMatch(path -> path.endsWith("/batch"));
    }
  }

  /** A client whose calls queue until the gate opens, however long the test takes. */
  private SaleClient busy(Duration retryFor) {
    SaleClient shop = neverOvertaking(retryFor, proxy.url());
    fillSlots(shop);
    return shop;
  }

  private SaleClient neverOvertaking(Duration retryFor, String url) {
    return new SaleClient(transport(retryFor, url), name);
  }

  private static Transport transport(Duration retryFor, String url) {
    HttpSender sender = new HttpSender(HTTP, ADMIN_KEY, LONG.multipliedBy(2));
    Endpoints endpoints = new Endpoints(List.of(url));
    Batcher batcher = new Batcher(sender, endpoints, Duration.ofHours(1));
    return new Transport(sender, endpoints, batcher, retryFor);
  }

  private void fillSlots(SaleClient shop) {
    AtomicInteger held = new AtomicInteger();
    for (int i = 0; i < Batcher.SLOTS; i++) {
      proxy.next(
          (exchange, upstream) -> {
            held.incrementAndGet();
            gate.await();
            FaultyProxy.PASS.apply(exchange, upstream);
          });
      var unused = shop.getPurchase("none").sendAsync();
    }
    Wait.until("the slots are full", () -> held.get() == Batcher.SLOTS);
  }

  /** The last segment of each request's path, after those that filled the slots. */
  private List<String> sentLater() {
    return proxy.paths.stream()
        .skip(Batcher.SLOTS)
        .map(path -> path.substring(path.lastIndexOf('/') + 1))
        .toList();
  }

  private static List<CompletableFuture<Outcome<Purchase>>> buy(SaleClient shop, int times) {
    return Stream.generate(() -> shop.buy(shoes(1)).sendAsync()).limit(times).toList();
  }

  private static Purchase value(CompletableFuture<Outcome<Purchase>> call) {
    return call.join().orElseThrow();
  }
}
