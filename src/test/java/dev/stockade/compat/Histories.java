package dev.stockade.compat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpMethod;
import java.util.stream.Stream;

/** Between them, these sales have every kind of record and event that a release can store. */
final class Histories {
  private static final String SHOE = "'items':[{'sku':'shoe'}]";
  private static final String WAIT = "'wait':true," + SHOE;

  private Histories() {}

  /** All that the first release has. */
  static History ordinary(Api api) {
    History history =
        new History(
            api,
            "ordinary",
            """
        {'items':[{'sku':'shoe','stock':100,'limitPerBuyer':4},{'sku':'söck 袜','stock':1000000000000},
          {'sku':'cap','stock':1},{'sku':'gone','stock':0}],
         'opensAt':'2020-01-01T00:00:00Z','closesAt':'2126-01-01T00:00:00Z','limitPerBuyer':9,
         'holdSeconds':1,'maxHoldSeconds':3}""");
    SaleApi sale = history.sale;
    history
        .write(
            HttpMethod.POST,
            "/stock-changes",
            "recount",
            "{'reason':'recount','items':[{'sku':'shoe','delta':-5},{'sku':'lace','delta':7,'create':true,'limitPerBuyer':2}]}")
        .expect("200");
    letHoldsExpire(history);
    sellAndRefund(history);
    sale.act("extend", history.buy("bob", "'items':[{'sku':'cap'}]"), "'seconds':900")
        .expect("200");
    sale.act("cancel", history.buy("cy", SHOE), "'reason':'left'").expect("200");
    sale.patch("{'paused':true}").expect("200");
    sale.patch("{'paused':false,'holdSeconds':0,'limitPerBuyer':null}").expect("200");
    history
        .write(HttpMethod.POST, "/purchases", "guest", "{'items':[{'sku':'söck 袜'}]}")
        .expect("201");
    sale.buyShoe("keyless", null).expect("201");

    history.refuses("{'buyer':'Zoë','items':[{'sku':'shoe','quantity':3}]}", "409 limit-exceeded");
    history.refuses("{'buyer':'hal','items':[{'sku':'cap'}]}", "409 all-held");
    history.refuses("{'buyer':'hal','items':[{'sku':'gone'}]}", "409 sold-out");
    history.refuses("{'buyer':'hal','items':[{'sku':'umbrella'}]}", "422 unknown-sku");
    history.refuses("{" + SHOE + "}", "422 buyer-required");
    return history;
  }

  private static void letHoldsExpire(History history) {
    SaleApi sale = history.sale;
    history.buy("eve", SHOE);
    Answer latePayer = history.buy("fay", "'items':[{'sku':'shoe','quantity':2}]");
    Answer leaver = history.buy("gus", "'items':[{'sku':'lace'}]");
    Wait.until("the holds are swept", () -> sale.events("purchase-expired").size() == 3);
    sale.patch(
            "{'holdSeconds':600,'maxHoldSeconds':1800,'items':[{'sku':'söck 袜','limitPerBuyer':null},{'sku':'lace','limitPerBuyer':3}]}")
        .expect("200");
    sale.act("confirm", latePayer, "'reacquire':true,'paymentReference':'late'").expect("200");
    sale.act("cancel", leaver).expect("200");
  }

  private static void sellAndRefund(History history) {
    Answer cart =
        history.buy("Zoë", "'items':[{'sku':'shoe','quantity':2},{'sku':'söck 袜','quantity':3}]");
    history.sale.act("confirm", cart, "'paymentReference':'=pay,1'").expect("200");
    history.act(
        "refund", cart, "part", "'restock':true,'reason':'too small','items':[{'sku':'söck 袜'}]");
    history.act(
        "refund", cart, "more", "'restock':false,'reason':'torn','items':[{'sku':'söck 袜'}]");
    Answer whole = history.buy("di", "'items':[{'sku':'lace'}]");
    history.sale.act("confirm", whole).expect("200");
    history.act("refund", whole, "whole", "'restock':false");
  }

  /** A presale, shared capacity and identities, and then a queue that is giving turns. */
  static History drawn(Api api) {
    History history =
        new History(
            api,
            "drawn",
            """
        {'items':[{'sku':'shoe','stock':3,'uses':[{'sku':'box'},{'sku':'floor','quantity':2}]},{'sku':'floor','stock':99},
          {'sku':'box','stock':99}],'limitPerBuyer':6,'presaleOpensAt':'2020-01-01T00:00:00Z','opensAt':'2100-01-01T00:00:00Z',
         'queue':{'turnSeconds':300,'maxHeld':50,'title':'Früh','checkoutUrl':'https://shop.example/pay'}}""");
    SaleApi sale = history.sale;
    Answer fan =
        history.buy("Zoë", "'presale':true,'identities':['card:1','CARD: 1','home']," + SHOE);
    history.act("change", fan, "more", "'items':[{'sku':'floor'},{'sku':'shoe','quantity':2}]");
    sale.act("confirm", fan).expect("200");
    sale.act("confirm", fan, "'paymentReference':'late'").expect("200");
    history.act("refund", fan, "part", "'restock':false,'items':[{'sku':'floor'}]");
    history
        .write(
            HttpMethod.POST,
            "/stock-changes",
            "kits",
            "{'items':[{'sku':'kit','delta':0,'create':true,'uses':[{'sku':'floor'}]}]}")
        .expect("200");

    Stream.of("bob", "di", "eve", "fay").forEach(buyer -> history.buy(buyer, WAIT));
    sale.act("cancel", history.buy("cy", WAIT), "'reason':'bored'").expect("200");
    history.act("change", history.buy("gus", WAIT), "early", "'items':[{'sku':'kit'}]");
    Answer grower = history.buy("hal", "'wait':true,'items':[{'sku':'kit'}]");
    Answer shrinker =
        history.buy("ida", "'wait':true,'items':[{'sku':'kit','quantity':2},{'sku':'shoe'}]");
    history
        .write(
            HttpMethod.PATCH,
            "",
            "open",
            "{'opensAt':'2020-01-02T00:00:00Z','queue':{'maxHeld':null},'items':[{'sku':'kit','limitPerBuyer':4}]}")
        .expect("200");
    history.buy("jo", WAIT);
    history.act("change", grower, "late", "'items':[{'sku':'kit','quantity':2}]");
    history.act("change", shrinker, "late", "'items':[{'sku':'kit'}]");
    sale.act("cancel", history.buy("kim", WAIT)).expect("200");

    history.refuses("{'buyer':'jo'," + WAIT + "}", "409 already-waiting");
    history.refuses(
        "{'buyer':'zed','identities':['HOME'],'items':[{'sku':'floor','quantity':5}]}",
        "409 limit-exceeded");
    return history;
  }

  /**
   * A queue that was drawn and removed, one that was removed before its draw, and one whose seed is
   * secret.
   */
  static History undrawn(Api api) {
    History history =
        new History(
            api,
            "undrawn",
            "{'items':[{'sku':'shoe','stock':1}],'paused':true,'limitCountsRefunded':true,'queue':{'turnSeconds':0}}");
    SaleApi sale = history.sale;
    Answer winner = history.buy("Zoë", WAIT);
    sale.act("cancel", history.buy("bob", WAIT)).expect("200");
    sale.patch("{'paused':false}").expect("200");
    history.act("refund", winner, "all", "'restock':true");
    history.write(HttpMethod.PATCH, "", "remove", "{'paused':true,'queue':null}").expect("200");
    sale.patch("{'queue':{}}").expect("200");
    sale.act("cancel", history.buy("cy", WAIT)).expect("200");
    sale.patch("{'queue':null}").expect("200");
    sale.patch("{'queue':{},'limitPerBuyer':1}").expect("200");
    Stream.of("di", "eve", "fay").forEach(buyer -> history.buy(buyer, WAIT));

    history.refuses("{'buyer':'Zoë'," + WAIT + "}", "409 limit-exceeded");
    return history;
  }
}
