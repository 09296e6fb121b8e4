package dev.stockade.client;

import static dev.stockade.client.FaultyProxy.doneBut;
import static dev.stockade.client.FaultyProxy.problem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Wait;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetryTest extends ServiceTest {
  private static final FaultyProxy.Fault UNKNOWN = problem(504, "outcome-unknown");
  private static final FaultyProxy.Fault UNAVAILABLE = problem(503, "unavailable");

  enum Style {
    BLOCKING,
    ASYNC;

    <T> Outcome<T> send(Call<T> call) {
      return this == BLOCKING ? call.send() : call.sendAsync().join();
    }
  }

  @BeforeEach
  void createSale() {
    stockShoes(10);
  }

  @ParameterizedTest
  @EnumSource
  void buysOnceHoweverManyAnswersAreLost(Style style) {
    proxy.next(
        FaultyProxy.LOSE_ANSWER,
        doneBut(UNKNOWN),
        UNAVAILABLE,
        doneBut(FaultyProxy.answer(502, "<html>")));

    Purchase purchase = style.send(patient().buy(shoes(1))).orElseThrow();

    assertThat(proxy.paths).hasSize(5);
    assertThat(purchase.token()).isNotNull();
    assertThat(shoe().held()).isEqualTo(1);
  }

  @Test
  void stockChangesAndRefundsHappenOnceToo() {
    Purchase purchase = ok(sale.buy(shoes(3)));
    ok(stockade.purchase(purchase).confirm());
    proxy.next(FaultyProxy.LOSE_ANSWER, FaultyProxy.PASS, FaultyProxy.LOSE_ANSWER);

    ok(patient().changeStock(new StockChange().item("shoe", 5)));
    ok(
        patient()
            .purchase(purchase.id(), purchase.token())
            .refund(Refund.restocking().item("shoe", 1)));

    assertThat(shoe()).isEqualTo(plainItem("shoe", 15, 13, 0, 2, null));
  }

  @ParameterizedTest
  @ValueSource(ints = {503, 404, 401})
  void onlyARealAnswerSettlesADoubt(int status) {
    proxy.next(doneBut(UNKNOWN));
    proxy.always(problem(status, "whatever"));
    Call<Purchase> buy = twoAttempts().buy(shoes(1));

    assertThat(buy.send())
        .isInstanceOfSatisfying(
            Outcome.Unknown.class,
            unknown -> assertThat(unknown.problem().purchaseId()).contains("p1"));
    assertThat(buy.sendAsync().join())
        .as("the doubt outlives one sending")
        .isInstanceOf(Outcome.Unknown.class);

    proxy.always(FaultyProxy.PASS);
    assertThat(ok(buy).status()).isEqualTo(Purchase.Status.HELD);
    assertThat(shoe().held()).isEqualTo(1);
  }

  @Test
  void aSendingIsNotUnavailableWhileAnotherIsUnderWayOrAfterItHasSucceeded() {
    CountDownLatch gate = new CountDownLatch(1);
    CompletableFuture<Boolean> arrived = new CompletableFuture<>();
    proxy.next(
        (exchange, upstream) -> {
          arrived.complete(true);
          gate.await();
          FaultyProxy.PASS.apply(exchange, upstream);
        });
    Call<Purchase> buy = twoAttempts().buy(shoes(1));
    var slow = buy.sendAsync();
    arrived.join();

    for (int status : List.of(404, 503)) {
      proxy.always(problem(status, "whatever"));
      assertThat(buy.send()).isInstanceOf(Outcome.Unknown.class);
    }
    gate.countDown();
    assertThat(slow.join()).isInstanceOf(Outcome.Ok.class);
    assertThat(buy.send()).isInstanceOf(Outcome.Unknown.class);
  }

  @Test
  void onlyStockadesOwn503PromisesThatNothingWasDone() {
    proxy.always(UNAVAILABLE);
    assertThat(twoAttempts().buy(shoes(1)).send()).isInstanceOf(Outcome.Unavailable.class);

    proxy.always(FaultyProxy.answer(503, "upstream reset"));
    assertThat(twoAttempts().buy(shoes(1)).send()).isInstanceOf(Outcome.Unknown.class);
    assertThat(twoAttempts().get().send())
        .as("a read is never in doubt")
        .isInstanceOf(Outcome.Unavailable.class);
  }

  @Test
  void aRefusalSettlesADoubtAndIsNotRetried() {
    proxy.next(UNKNOWN);
    assertThat(refusal(patient().buy(shoes(11))).code()).isEqualTo(Problem.SOLD_OUT);
    assertThat(proxy.paths).hasSize(2);
  }

  @Test
  void aDeleteWhoseAnswerWasLostSucceeds() {
    proxy.next(FaultyProxy.PASS, FaultyProxy.LOSE_ANSWER);
    assertThat(ok(patient().delete())).isTrue();
    assertThat(refusal(sale.delete()).code()).isEqualTo(Problem.SALE_NOT_FOUND);
  }

  @ParameterizedTest
  @EnumSource
  void aUrlThatRefusesConnectionsDidNothing(Style style) throws IOException {
    String dead;
    try (FaultyProxy gone = new FaultyProxy(URL)) {
      dead = gone.url();
    }
    Call<Purchase> buy = client(dead).retryFor(Duration.ZERO).build().sale(name).buy(shoes(1));
    assertThat(style.send(buy)).isInstanceOf(Outcome.Unavailable.class);
  }

  @ParameterizedTest
  @EnumSource
  void givesUpOnAnAnswerThatStalls(Style style) {
    SaleClient hasty =
        client(proxy.url())
            .attemptTimeout(Duration.ofMillis(200))
            .retryFor(Duration.ZERO)
            .build()
            .sale(name);
    for (FaultyProxy.Fault stall : List.of(FaultyProxy.HANG, FaultyProxy.STALL_IN_BODY)) {
      proxy.always(stall);
      assertThat(style.send(hasty.buy(shoes(1)))).isInstanceOf(Outcome.Unknown.class);
    }
  }

  @Test
  void sharesCallsBetweenUrlsAndPassesOverOneThatFailed() {
    SaleClient spread = client(proxy.url(), URL + "/").build().sale(name);
    IntStream.range(0, 4).forEach(i -> ok(spread.get()));
    assertThat(proxy.paths).hasSize(2);

    proxy.always(UNAVAILABLE);
    IntStream.range(0, 6).forEach(i -> ok(spread.get()));
    assertThat(proxy.paths).hasSize(3);
  }

  @Test
  void honoursRetryAfter() {
    proxy.next(
        (exchange, upstream) -> {
          exchange.getResponseHeaders().add("Retry-After", "1");
          UNAVAILABLE.apply(exchange, upstream);
        });
    long started = System.nanoTime();
    ok(patient().get());
    assertThat(Duration.ofNanos(System.nanoTime() - started)).isGreaterThan(Duration.ofSeconds(1));
  }

  @Test
  void anInterruptLeavesTheOutcomeUnknown() {
    Thread caller = Thread.currentThread();
    proxy.next(
        (exchange, upstream) -> {
          caller.interrupt();
          FaultyProxy.HANG.apply(exchange, upstream);
        });
    Outcome<Purchase> outcome = patient().buy(shoes(1)).send();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(outcome).isInstanceOf(Outcome.Unknown.class);
  }

  @Test
  void anInterruptBetweenAttemptsRaisesNoDoubt() {
    proxy.always(
        (exchange, upstream) -> {
          exchange.getResponseHeaders().add("Retry-After", "60");
          UNAVAILABLE.apply(exchange, upstream);
        });
    Call<Purchase> buy = patient().buy(shoes(1));
    FutureTask<Outcome<Purchase>> sending = new FutureTask<>(buy::send);
    Thread caller = new Thread(sending);
    caller.start();
    Wait.until(
        "it pauses",
        () -> !proxy.paths.isEmpty() && caller.getState() == Thread.State.TIMED_WAITING);

    caller.interrupt();

    assertThat(sending)
        .succeedsWithin(Duration.ofSeconds(30))
        .isInstanceOf(Outcome.Unavailable.class);
  }

  private SaleClient patient() {
    return client(proxy.url()).build().sale(name);
  }

  private SaleClient twoAttempts() {
    return client(proxy.url(), proxy.url()).retryFor(Duration.ZERO).build().sale(name);
  }
}
