package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Crowds through two instances on one Redis. */
class RushTest {
  private static final String HUNDRED_SHOES =
      "{'items':[{'sku':'shoe','stock':100}],'holdSeconds':0}";

  @Test
  void aThousandBuyersGetExactlyTheHundredUnits() {
    SaleApi sale =
        Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':100}],'limitPerBuyer':1}");

    List<Answer> answers =
        Crowd.of(1_000, i -> sale.via(Instance.shared(i)).buyShoeAsync("b" + i, "k" + i));

    assertThat(Crowd.tally(answers)).isEqualTo(Map.of("201", 100L, "409 all-held", 900L));
    assertThat(
            answers.stream()
                .filter(answer -> answer.status() == 201)
                .map(answer -> answer.objects("items").get(0).getLong("remaining")))
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 100).boxed().toList());
    assertThat(answers.stream().map(answer -> answer.headers().get("Stockade-Instance")).distinct())
        .hasSize(2);
    assertThat(sale.counts("shoe")).isEqualTo("0/100/0");
    sale.assertConsistent();
  }

  @Test
  void apacheBenchWithNoKeyOrBuyerGetsExactlyTheStock(@TempDir Path folder) throws IOException {
    SaleApi sale = Instance.shared(0).newSale(HUNDRED_SHOES);
    Path cart = Files.writeString(folder.resolve("cart.json"), "{\"items\":[{\"sku\":\"shoe\"}]}");

    try (Child ab =
        new Child(
            new ProcessBuilder(
                "ab",
                "-n",
                "500",
                "-c",
                "100",
                "-p",
                cart.toString(),
                sale.api().url() + sale.path() + "/purchases"))) {
      assertThat(ab.awaitExit()).as(ab.output()).isZero();
      assertThat(ab.output())
          .containsPattern("Complete requests: +500")
          .containsPattern("Non-2xx responses: +400");
    }
    assertThat(sale.counts("shoe")).isEqualTo("0/0/100");
    assertThat(
            sale.events().stream()
                .skip(1)
                .map(event -> event.getJsonObject("purchase").getString("id"))
                .distinct())
        .hasSize(100);
  }

  @Test
  void oneKeySentManyTimesAtOnceTakesOneUnit() {
    SaleApi sale = Instance.shared(0).newSale(HUNDRED_SHOES);

    List<Answer> answers =
        Crowd.of(200, i -> sale.via(Instance.shared(i)).buyShoeAsync("ann", "the-key"));

    assertThat(Crowd.tally(answers)).isEqualTo(Map.of("201", 1L, "200", 199L));
    assertThat(answers.stream().map(answer -> answer.text("id") + answer.text("token")).distinct())
        .hasSize(1);
    assertThat(sale.counts("shoe")).isEqualTo("99/0/1");
  }

  @Test
  void oneBuyerWithManyKeysGetsExactlyTheLimit() {
    SaleApi sale =
        Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':100,'limitPerBuyer':3}]}");

    List<Answer> answers =
        Crowd.of(200, i -> sale.via(Instance.shared(i)).buyShoeAsync("ann", "k" + i));

    assertThat(Crowd.tally(answers)).isEqualTo(Map.of("201", 3L, "409 limit-exceeded", 197L));
    assertThat(sale.counts("shoe")).isEqualTo("97/3/0");
  }

  @Test
  void badRequestsDoNotDisturbTheirBatch() {
    SaleApi sale =
        Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':100}],'limitPerBuyer':1}");
    List<String> carts =
        List.of(
            "{'buyer':'%d','items':[{'sku':'shoe'}]}",
            "{'buyer':'%d','items':[{'sku':'shoe'},{'sku':'hat'}]}",
            "{'buyer':'%d','items':[{'sku':'shoe','quantity':0.5}]}",
            "{'reference':'%d','items':[{'sku':'shoe'}]}");

    List<Answer> answers =
        Crowd.of(
            200,
            i ->
                sale.api()
                    .send(
                        HttpMethod.POST,
                        sale.path() + "/purchases",
                        carts.get(i % 4).formatted(i)));

    assertThat(Crowd.tally(answers))
        .isEqualTo(
            Map.of(
                "201",
                50L,
                "422 unknown-sku",
                50L,
                "400 invalid-request",
                50L,
                "422 buyer-required",
                50L));
    assertThat(sale.counts("shoe")).isEqualTo("50/50/0");
    sale.assertConsistent();
  }
}
