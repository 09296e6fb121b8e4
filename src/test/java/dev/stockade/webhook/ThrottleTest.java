package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.SaleApi;
import dev.stockade.webhook.Shop.Post;
import io.vertx.core.MultiMap;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An endpoint that asks for less gets less of everything. */
class ThrottleTest {
  private static final long SECOND = Duration.ofSeconds(1).toNanos();

  @ParameterizedTest
  @CsvSource({"429, seconds, 1000", "429, date, 1000", "502, none, 250", "504, none, 250"})
  void otherEventsWaitToo(int status, String form, long leastMillis) {
    try (Rig rig = new Rig()) {
      List<SaleApi> sales = List.of(rig.api.newSale(Rig.SHOES), rig.api.newSale(Rig.SHOES));
      sales.forEach(sale -> sale.buyShoe("ann", null).expect("201"));
      rig.shop.answer =
          (post, response) -> {
            if (rig.shop.attempts.size() == 1) {
              response.setStatusCode(status);
              if (!form.equals("none")) {
                // From an endpoint whose clock is years out.
                response
                    .putHeader("Date", "Sun, 06 Nov 1994 08:49:37 GMT")
                    .putHeader(
                        "Retry-After", form.equals("date") ? "Sun, 06 Nov 1994 08:49:38 GMT" : "1");
              }
            }
            response.end();
          };
      rig.start("--from-start", "--concurrency=1");

      sales.forEach(rig.shop::assertHasFeedOf);
      List<Post> attempts = List.copyOf(rig.shop.attempts);
      assertThat(Duration.ofNanos(attempts.get(1).nanos() - attempts.get(0).nanos()))
          .isGreaterThanOrEqualTo(Duration.ofMillis(leastMillis));
    }
  }

  @Test
  void requestsThatFailTogetherHalveTheLimitOnceAndDeliveriesWinItBack() {
    Throttle throttle = new Throttle(256, 0);
    for (int i = 0; i < 256; i++) {
      throttle.overloaded(Duration.ofSeconds(2), SECOND, 2 * SECOND);
    }
    assertThat(throttle.limit(4 * SECOND - 1)).isZero();
    assertThat(throttle.limit(4 * SECOND)).isEqualTo(128);

    throttle.overloaded(Duration.ofDays(1), 4 * SECOND, 5 * SECOND);
    assertThat(throttle.limit(305 * SECOND - 1)).isZero();
    assertThat(throttle.limit(305 * SECOND)).isEqualTo(64);

    for (int i = 0; i < 3_000; i++) {
      throttle.delivered();
    }
    assertThat(throttle.limit(305 * SECOND)).isEqualTo(256);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          120 | 120
          Sun, 06 Nov 1994 08:50:37 GMT | 60
          Sunday, 06-Nov-94 08:50:37 GMT | 60
          Sun Nov  6 08:50:37 1994 | 60
          Sun, 06 Nov 1994 08:00:00 GMT | 0
          -5 | 0
          soon | 0
          """)
  void retryAfterIsReadInEveryFormOfTheStandard(String value, long seconds) {
    MultiMap headers =
        MultiMap.caseInsensitiveMultiMap()
            .add("Date", "Sun, 06 Nov 1994 08:49:37 GMT")
            .add("Retry-After", value);
    assertThat(Failure.of(503, headers).retryAfter()).isEqualTo(Duration.ofSeconds(seconds));
  }
}
