package dev.stockade.compat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.List;

/** A sale with every kind of record and event that the release can store. */
final class History {
  private static final String DEFINITION =
      """
      {'items':[{'sku':'shoe','stock':100,'limitPerBuyer':4},{'sku':'söck 袜','stock':1000000000000},
        {'sku':'cap','stock':1},{'sku':'gone','stock':0}],
       'opensAt':'2020-01-01T00:00:00Z','closesAt':'2126-01-01T00:00:00Z','limitPerBuyer':9,
       'holdSeconds':1,'maxHoldSeconds':3}""";

  /** A request that can be sent again, through any instance. */
  record Request(HttpMethod method, String uri, String key, String body) {
    static Request get(String uri) {
      return new Request(HttpMethod.GET, uri, null, null);
    }

    Answer sendTo(Api api) {
      return (key == null ? api : api.withIdempotencyKey(key)).send(method, uri, body).await();
    }
  }

  final SaleApi sale;
  final List<Answer> purchases = new ArrayList<>();

  /** The writes that must change nothing when they are sent again. */
  final List<Request> repeatable = new ArrayList<>();

  History(Api writer, String id) {
    sale = writer.sale(id);
    write(HttpMethod.PUT, "", null, DEFINITION).expect("201");
    post(
            "/stock-changes",
            "recount",
            "{'reason':'recount','items':[{'sku':'shoe','delta':-5},{'sku':'lace','delta':7,'create':true,'limitPerBuyer':2}]}")
        .expect("200");
    letHoldsExpire();
    sellAndRefund();
    sale.act("extend", buy("bob", "[{'sku':'cap'}]"), "'seconds':900").expect("200");
    sale.act("cancel", buy("cy", "[{'sku':'shoe'}]"), "'reason':'left'").expect("200");
    sale.patch("{'paused':true}").expect("200");
    sale.patch("{'paused':false,'holdSeconds':0,'limitPerBuyer':null}").expect("200");
    purchases.add(post("/purchases", "guest", "{'items':[{'sku':'söck 袜'}]}").expect("201"));
    purchases.add(sale.buyShoe("keyless", null).expect("201"));
  }

  private void letHoldsExpire() {
    buy("eve", "[{'sku':'shoe'}]");
    Answer latePayer = buy("fay", "[{'sku':'shoe','quantity':2}]");
    Answer leaver = buy("gus", "[{'sku':'lace'}]");
    Wait.until("the holds are swept", () -> sale.events("purchase-expired").size() == 3);
    sale.patch(
            "{'holdSeconds':600,'maxHoldSeconds':1800,'items':[{'sku':'söck 袜','limitPerBuyer':null},{'sku':'lace','limitPerBuyer':3}]}")
        .expect("200");
    sale.act("confirm", latePayer, "'reacquire':true,'paymentReference':'late'").expect("200");
    sale.act("cancel", leaver).expect("200");
  }

  private void sellAndRefund() {
    Answer cart = buy("Zoë", "[{'sku':'shoe','quantity':2},{'sku':'söck 袜','quantity':3}]");
    sale.act("confirm", cart, "'paymentReference':'=pay,1'").expect("200");
    refund(cart, "part", "'restock':true,'reason':'too small','items':[{'sku':'söck 袜'}]");
    Answer whole = buy("di", "[{'sku':'lace'}]");
    sale.act("confirm", whole).expect("200");
    refund(whole, "whole", "'restock':false");
  }

  private Answer buy(String buyer, String items) {
    String order = "{'buyer':'%s','reference':'cart-%s','items':%s}".formatted(buyer, buyer, items);
    Answer purchase = post("/purchases", "key", order).expect("201");
    purchases.add(purchase);
    return purchase;
  }

  private void refund(Answer purchase, String key, String members) {
    String body = "{'token':'" + purchase.text("token") + "'," + members + "}";
    post("/purchases/" + purchase.text("id") + "/refund", key, body).expect("200");
  }

  private Answer post(String path, String key, String body) {
    return write(HttpMethod.POST, path, key, body);
  }

  private Answer write(HttpMethod method, String path, String key, String body) {
    Request request = new Request(method, sale.path() + path, key, body);
    repeatable.add(request);
    return request.sendTo(sale.api());
  }
}
