package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who may send the requests of a raffle, and how bad ones are refused. */
class RaffleInputTest {
  private static final String ADMIN = "the-admin-key-of-this-test";
  private static final String SUPPORT = "the-support-key-of-this-test";
  private static final String SHOP = "the-shop-key-of-this-test";

  private static final String BAD_REQUESTS =
      """
      PATCH | {'items':[{'sku':'shoe'}]} | items[0]
      PATCH | {'items':[{'sku':'shoe','name':''}]} | items[0].name must be 1 to 200
      PATCH | {'items':[{'sku':'shoe','name':'<201>'}]} | items[0].name must be 1 to 200
      PATCH | {'items':[{'sku':'shoe','name':'a\\nb'}]} | items[0].name must not contain control
      PATCH | {'items':[{'sku':'shoe','paused':'yes'}]} | items[0].paused must be
      PATCH | {'items':[{'sku':'shoe','capacityOnly':1}]} | items[0].capacityOnly must be
      PATCH | {'queue':{'joinClosesAt':'tomorrow'}} | queue.joinClosesAt must be
      PATCH | {'queue':{'endsAt':'2030-01-01T10:00:00'}} | queue.endsAt must be
      PATCH | {'queue':{'shopUrl':'javascript:alert(1)'}} | queue.shopUrl must be an http
      PATCH | {'queue':{'logoUrl':'http://shop.example/a.png'}} | queue.logoUrl must be an https
      PATCH | {'queue':{'accent':'red'}} | queue.accent must be a colour
      PATCH | {'queue':{'message':'<201><201><201>'}} | queue.message must be 1 to 500
      PATCH | {'queue':{'publicJoin':true}} | needs the sale to have a limitPerBuyer
      PATCH | {'deleteAfterSeconds':-1} | deleteAfterSeconds must be a whole number from 0
      PATCH | {'deleteAfterSeconds':315360001} | deleteAfterSeconds must be a whole number from 0
      PATCH | {'pausedBy':'data-loss'} | pausedBy is not known
      PUT | {'items':[{'sku':'shoe','stock':1,'name':'<201>'}]} | items[0].name must be 1 to 200
      /stock-changes | {'items':[{'sku':'hat','delta':1,'create':true,'name':''}]} | items[0].name must be
      /stock-changes | {'items':[{'sku':'shoe','delta':1,'paused':true}]} | create
      /purchases | {<join>,'weight':0} | weight must be a whole number from 1 to 20
      /purchases | {<join>,'weight':21} | weight must be a whole number from 1 to 20
      /purchases | {<join>,'weight':1.5} | weight must be a whole number
      /purchases | {'items':<cart>,'weight':2} | weight goes only with wait
      /purchases | {'items':<cart>,'alternatives':[<cart>]} | alternatives goes only with wait
      /purchases | {<join>,'alternatives':[<cart>,<cart>,<cart>,<cart>]} | alternatives must
      /purchases | {<join>,'alternatives':<cart>} | alternatives[0] must
      /purchases | {<join>,'alternatives':[[]]} | alternatives[0] must
      /purchases | {<join>,'alternatives':[<11 lines>]} | alternatives[0] must
      /purchases | {<join>,'alternatives':[[{'sku':'shoe','quantity':0}]]} | alternatives[0][0].quantity
      /purchases | {<join>,'identities':['\\u200b']} | identities[0] must not be blank
      /purchases/lookup | {'buyer':'ann'} | id
      /purchases/lookup | {'buyer':'ann','id':'<id>','idempotencyKey':'k'} | id
      /purchases/<id>/extend | {'force':true,'seconds':9,'identities':['1','2','3','4','5','6']} | identities must
      /purchases/<id>/confirm | {'force':true,'identities':'card:1'} | identities must
      /purchases/<id>/change | {'force':true,'items':<cart>,'alternatives':[<cart>]} | only with a purchase that waits
      /purchases/<id>/exchange | {'force':true,'items':<cart>} | Idempotency-Key is required
      /purchases/<id>/exchange | {'force':true,'items':[]} | items must
      /purchases/<id>/erase | {'force':false} | force
      /blocks | {} | must name somebody
      /blocks | {'buyers':<1001>} | buyers must
      /blocks | {'identities':<1001>} | identities must
      /blocks | {'buyers':['']} | buyers[0] must
      /blocks | {'buyers':['ann'],'blocked':'no'} | blocked must
      /blocks?dryrun=true | {'buyers':['ann']} | dryrun is not known
      /blocks?dryRun=yes | {'buyers':['ann']} | dryRun must
      """;

  @Test
  void aBadRequestIsRefusedWithItsCauseAndChangesNothing() {
    SaleApi sale = Sales.ofShoes(2, "'queue':{}");
    String requests =
        BAD_REQUESTS
            .replace("<id>", sale.buyShoe("ann", null).expect("201").text("id"))
            .replace("<join>", "'buyer':'bob','wait':true,'items':<cart>")
            .replace("<cart>", "[{'sku':'shoe'}]")
            .replace("<11 lines>", Sales.items(0, 11, "quantity", 1).getValue("items").toString())
            .replace("<1001>", Collections.nCopies(1_001, "'ann'").toString())
            .replace("<201>", "x".repeat(201));
    List<JsonObject> before = sale.events();

    assertThat(requests.lines().map(line -> line.split(" \\| ", 3)))
        .allSatisfy(
            row -> {
              boolean isPost = row[0].startsWith("/");
              HttpMethod method = isPost ? HttpMethod.POST : HttpMethod.valueOf(row[0]);
              Answer answer =
                  sale.api().send(method, sale.path() + (isPost ? row[0] : ""), row[1]).await();
              assertThat(answer.expect("400 invalid-request").text("detail")).contains(row[2]);
            });
    assertThat(sale.events()).isEqualTo(before);
  }

  @Test
  void anOpeningThatComesAfterTheEndOfItsQueueGetsAWarning() {
    SaleApi sale =
        Sales.ofShoes(
            1, "'queue':{'checkoutUrl':'https://shop.example','endsAt':'2099-01-02T00:00:00Z'}");

    assertThat(
            List.of(
                "{'opensAt':'2099-01-01T00:00:00Z'}",
                "{'opensAt':'2099-01-02T00:00:00Z'}",
                "{'queue':{'endsAt':'2020-01-01T00:00:00Z'}}",
                "{'opensAt':'2021-01-01T00:00:00Z'}"))
        .extracting(
            change -> sale.patch(change).expect("200").json().encode().contains("move endsAt"))
        .containsExactly(false, true, true, false);
  }

  @Test
  void aNewDrawThatNobodyCanEnterGetsAWarning() {
    SaleApi sale = Sales.ofShoes(1, "'queue':{'joinClosesAt':'2020-01-01T00:00:00Z'}");

    assertThat(
            List.of(
                "{'opensAt':'2099-01-01T00:00:00Z'}",
                "{'opensAt':'2099-01-02T00:00:00Z','queue':{'joinClosesAt':'2021-01-01T00:00:00Z'}}"))
        .extracting(
            change ->
                sale.patch(change).expect("200").json().encode().contains("move joinClosesAt"))
        .containsExactly(true, false);
  }

  @Test
  void supportExchangesButGivesNoUnitsAwayAndOnlyAnAdminBlocksOrErases() {
    try (Instance instance =
        Instance.start(
            RedisServer.shared().url(),
            "--admin-keys",
            ADMIN,
            "--keys",
            "sam:support:" + SUPPORT + ",web:shop:" + SHOP)) {
      SaleApi sale =
          instance
              .api()
              .withKey(ADMIN)
              .newSale(
                  "{'items':[{'sku':'shoe','stock':9},{'sku':'boot','stock':9}],'holdSeconds':0}");
      String path =
          sale.path() + "/purchases/" + sale.buyShoe("ann", null).expect("201").text("id");
      Api support = instance.api().withKey(SUPPORT);
      Api shop = instance.api().withKey(SHOP);
      String boots = "{'force':true,'items':[{'sku':'boot','quantity':%d}]}";

      support
          .withIdempotencyKey("1")
          .post(path + "/exchange", boots.formatted(2))
          .expect("403 forbidden");
      shop.withIdempotencyKey("1")
          .post(path + "/exchange", boots.formatted(1))
          .expect("403 forbidden");
      support.withIdempotencyKey("1").post(path + "/exchange", boots.formatted(1)).expect("200");
      sale.api().withIdempotencyKey("2").post(path + "/exchange", boots.formatted(2)).expect("200");
      for (Api api : List.of(support, shop)) {
        api.post(sale.path() + "/blocks?dryRun=true", "{'buyers':['ann']}").expect("403 forbidden");
        api.post(path + "/erase", "{'force':true}").expect("403 forbidden");
      }

      assertThat(sale.events("purchase-exchanged"))
          .extracting(event -> event.getString("actor"))
          .containsExactly("sam", "admin");
      assertThat(List.of(sale.counts("shoe"), sale.counts("boot")))
          .containsExactly("9/0/0", "7/0/2");
    }
  }
}
