package dev.stockade.compat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.SaleApi;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rolling upgrade: both releases serve the same ordinary sale, and the same lock. */
class SideBySideTest extends BothReleases {
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aCrowdThatAsksBothGetsExactlyTheStock(int creator) {
    SaleApi sale =
        inTurn(creator).newSale("{'items':[{'sku':'shoe','stock':100}],'limitPerBuyer':1}");

    // Each of 200 buyers sends one request to both.
    List<Answer> answers =
        Crowd.of(400, n -> sale.via(inTurn(n + n / 2)).buyShoeAsync("buyer-" + n / 2, "key"));

    assertThat(Crowd.tally(answers))
        .isEqualTo(Map.of("201", 100L, "200", 100L, "409 all-held", 200L));
    List<Answer> holds = answers.stream().filter(answer -> answer.status() == 201).toList();
    List<Answer> settled =
        Crowd.of(
            100,
            n -> sale.via(inTurn(n)).actAsync(n < 60 ? "confirm" : "cancel", holds.get(n), ""));
    assertThat(Crowd.tally(settled)).isEqualTo(Map.of("200", 100L));
    for (Api api : List.of(released, today)) {
      assertThat(sale.via(api).counts("shoe")).isEqualTo("40/0/60");
      sale.via(api).assertConsistent();
    }
    assertThat(formatOf(sale)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void eachHonoursWhatTheOtherGranted(int granter) {
    SaleApi sale =
        inTurn(granter).newSale("{'items':[{'sku':'shoe','stock':5}],'limitPerBuyer':1}");
    SaleApi other = sale.via(inTurn(granter + 1));
    Answer purchase = sale.buyShoe("ann", "first").expect("201");

    other.buyShoe("ann", "second").expect("409 limit-exceeded");
    other.act("extend", purchase, "'seconds':900").expect("200");
    other.act("confirm", purchase, "'paymentReference':'p1'").expect("200");
    sale.act("refund", purchase, "'restock':true").expect("200");
    other.buyShoe("ann", "second").expect("201");

    assertThat(sale.counts("shoe")).isEqualTo("4/1/0");
    assertThat(formatOf(sale)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aLockHasOneHolderAcrossBoth(int granter) {
    String lock = "/v1/locks/granted-by-" + granter;
    String ann = "{'token':'token-of-ann-0123456789','ttlMillis':600000}";
    String bob = "{'token':'token-of-bob-0123456789','ttlMillis':600000}";
    Api other = inTurn(granter + 1);
    long fence = inTurn(granter).post(lock + "/acquire", ann).expect("200").json().getLong("fence");

    assertThat(other.post(lock + "/acquire", bob).status()).isEqualTo(409);
    other.post(lock + "/renew", ann).expect("200");
    assertThat(other.post(lock + "/release", "{'token':'token-of-ann-0123456789'}").status())
        .isLessThan(300);

    assertThat(other.post(lock + "/acquire", bob).expect("200").json().getLong("fence"))
        .isGreaterThan(fence);
  }
}
