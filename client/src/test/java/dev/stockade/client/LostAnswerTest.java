package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Wait;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A write is done, its answer is lost, and things move on before the client repeats it. */
class LostAnswerTest extends ServiceTest {
  private final AtomicBoolean lost = new AtomicBoolean();
  private Stockade unlucky;

  @BeforeEach
  void createSale() {
    stockShoes(10);
    unlucky = client(proxy.url()).build();
  }

  @Test
  void aChangeDoesNotUndoAColleagues() {
    loseFirstAnswerTo("PATCH", () -> ok(sale.change(new SaleChange().paused(false))));

    ok(unlucky.sale(name).change(new SaleChange().paused(true)));

    assertThat(lost).isTrue();
    assertThat(ok(sale.get()).paused()).isFalse();
  }

  @Test
  void anExtensionMovesTheDeadlineOnce() {
    Purchase held = ok(sale.buy(shoes(1)));
    loseFirstAnswerTo("POST", this::letTheClockMove);

    ok(unlucky.purchase(held).extend(Duration.ofMinutes(15)));

    assertThat(lost).isTrue();
    assertThat(sale.events(Feed.Position.START))
        .toIterable()
        .extracting(Event::type)
        .containsOnlyOnce("purchase-extended");
  }

  @Test
  void aChangeOfCartDoesNotUndoALaterOne() {
    Purchase held = ok(sale.buy(shoes(1)));
    loseFirstAnswerTo(
        "POST", () -> ok(stockade.purchase(held).change(new CartChange().item("shoe", 3))));

    ok(unlucky.purchase(held).change(new CartChange().item("shoe", 2)));

    assertThat(lost).isTrue();
    assertThat(shoe().held()).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource
  void aDeletionSparesALaterSaleOfTheSameId(RetryTest.Style style) {
    loseFirstAnswerTo("DELETE", () -> stockShoes(7));
    Call<Boolean> deletion = unlucky.sale(name).forceDelete();

    assertThat(style.send(deletion).orElseThrow()).isTrue();
    assertThat(style.send(deletion).orElseThrow()).as("sent once more").isTrue();

    assertThat(lost).isTrue();
    assertThat(shoe().stock()).isEqualTo(7);
  }

  private void loseFirstAnswerTo(String method, Runnable meanwhile) {
    proxy.always(
        (exchange, upstream) -> {
          if (exchange.getRequestMethod().equals(method) && !lost.getAndSet(true)) {
            upstream.forward();
            meanwhile.run();
          } else {
            FaultyProxy.PASS.apply(exchange, upstream);
          }
        });
  }

  private void letTheClockMove() {
    Instant before = ok(sale.get()).now();
    Wait.until("Redis's clock has moved", () -> ok(sale.get()).now().isAfter(before));
  }
}
