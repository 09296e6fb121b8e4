package dev.stockade.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Pins format 2, and when a sale takes the step to it. */
class SecondFormatTest {
  private static final Path VERSION_2 = Path.of("src/test/resources/format/v2.txt");
  private static final String DEFINITION =
      """
      {'items':[{'sku':'floor','stock':4},{'sku':'shoe','stock':3,'uses':[{'sku':'floor'}]}],
       'limitPerBuyer':20,'limitCountsRefunded':true,
       'presaleOpensAt':'2020-01-01T00:00:00Z','opensAt':'2100-01-01T00:00:00Z',
       'queue':{'turnSeconds':300,'maxHeld':50,'title':'Früh','checkoutUrl':'https://shop.example/pay'}}
      """;

  @AutoClose private final GoldenSale golden = new GoldenSale();
  private final SaleApi sale = golden.sale;

  @Test
  void aSaleIsWrittenAsVersion2() throws IOException {
    runSale();

    assertThat(golden.dump()).isEqualTo(GoldenSale.stored(VERSION_2));
  }

  @Test
  void version2OpensWholeAndGoesOnGivingTurns() throws IOException {
    runSale();
    List<String> shownWhenFresh = golden.everythingShown();
    golden.redis.call("flushall");

    golden.load(VERSION_2);

    assertThat(golden.everythingShown()).isEqualTo(shownWhenFresh);
    sale.api().put(sale.path(), DEFINITION).expect("200");
    Answer waiting = buy("di", "'wait':true,'items':[{'sku':'kit','quantity':9}]").expect("202");
    sale.changeStock("{'items':[{'sku':'floor','delta':18}]}").expect("200");
    sale.patch("{'queue':{'maxHeld':null}}").expect("200");
    assertThat(sale.read(waiting).text("status")).isEqualTo("held");
    buy("zed", "'identities':['CARD: 1'],'items':[{'sku':'floor','quantity':19}]")
        .expect("409 limit-exceeded");
    sale.assertConsistent();
  }

  @Test
  void aSaleStaysInFormat1UntilItUsesSomethingThatNeedsMore() {
    Map<String, Consumer<SaleApi>> steps =
        Map.of(
            "a queue", plain -> plain.patch("{'queue':{}}").expect("200"),
            "a presale",
                plain ->
                    plain
                        .patch(
                            "{'opensAt':'2100-01-01T00:00:00Z','presaleOpensAt':'2020-01-01T00:00:00Z'}")
                        .expect("200"),
            "uses",
                plain ->
                    plain
                        .changeStock(
                            "{'items':[{'sku':'kit','delta':1,'create':true,'uses':[{'sku':'shoe'}]}]}")
                        .expect("200"),
            "an identity",
                plain ->
                    plain.buy("{'identities':['card:1'],'items':[{'sku':'shoe'}]}").expect("201"),
            "a change",
                plain ->
                    plain
                        .act(
                            "change",
                            plain.buyShoe(null, null),
                            "'items':[{'sku':'shoe','quantity':2}]")
                        .expect("200"),
            "an actor",
                plain ->
                    plain.via(plain.api().withKey("named")).patch("{'paused':true}").expect("200"));
    steps.forEach(
        (name, step) -> {
          SaleApi plain =
              sale.api()
                  .newSale(
                      "{'items':[{'sku':'shoe','stock':9,'uses':[]}],'queue':null,'limitCountsRefunded':false}");
          Answer paid =
              plain.buy("{'presale':true,'identities':[],'items':[{'sku':'shoe'}]}").expect("201");
          plain.act("confirm", paid).expect("200");
          plain.act("confirm", paid, "'paymentReference':'late'").expect("200");
          plain
              .buy("{'identities':['card:1'],'items':[{'sku':'shoe','quantity':99}]}")
              .expect("409 sold-out");
          assertThat(version(plain)).as("before %s", name).isEqualTo("1");

          step.accept(plain);

          assertThat(version(plain)).as("after %s", name).isEqualTo("2");
          plain.assertConsistent();
        });
  }

  /** Leaves every field of format 2 somewhere. */
  private void runSale() {
    SaleApi byAnn = sale.via(sale.api().withKey("named").withIdempotencyKey("k"));
    byAnn.api().put(sale.path(), DEFINITION).expect("201");
    golden.fixSeed();
    byAnn
        .changeStock(
            "{'items':[{'sku':'kit','delta':20,'create':true,'uses':[{'sku':'floor','quantity':2}]}]}")
        .expect("200");

    Answer fan =
        buy("Zoë", "'presale':true,'identities':['card:1'],'items':[{'sku':'shoe'}]").expect("201");
    byAnn.act("change", fan, "'items':[{'sku':'shoe','quantity':2}]").expect("200");
    sale.act("confirm", fan).expect("200");
    sale.act("confirm", fan, "'paymentReference':'pay-1'").expect("200");
    byAnn.act("refund", fan, "'restock':true,'items':[{'sku':'shoe'}]").expect("200");
    buy("bob", "'wait':true,'items':[{'sku':'shoe'}]").expect("202");
    sale.act("cancel", buy("cy", "'wait':true,'items':[{'sku':'shoe'}]").expect("202"))
        .expect("200");
    buy("di", "'wait':true,'items':[{'sku':'kit','quantity':9}]").expect("202");
    byAnn.patch("{'opensAt':'2020-01-02T00:00:00Z'}").expect("200");
    sale.via(sale.api().withIdempotencyKey("k")).patch("{'paused':true}").expect("200");
    buy("fay", "'wait':true,'items':[{'sku':'floor'}]").expect("202");
    sale.via(sale.api().withIdempotencyKey("k"))
        .patch("{'paused':false,'queue':{'maxHeld':1}}")
        .expect("200");
    golden.nameTimes();
  }

  private Answer buy(String buyer, String members) {
    Answer answer =
        sale.via(sale.api().withIdempotencyKey("k"))
            .buy("{'buyer':'" + buyer + "'," + members + "}");
    return answer.status() < 300 ? golden.keep(answer) : answer;
  }

  private String version(SaleApi of) {
    return golden.redis.call("hget", "stockade:{" + of.id() + "}:sale", "version").toString();
  }
}
