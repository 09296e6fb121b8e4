package dev.stockade.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The queue's cases that need size, time or a ticket. ModelTest covers its rule on small sales. */
class QueueTest {
  private static final String LATER = "'opensAt':'2100-01-01T00:00:00Z'";
  private static final String OPEN = "{'opensAt':null}";

  @Test
  void aTurnThatFallsDueAtTheEndIsNotGiven() {
    SaleApi sale = Sales.ofShoes(3, LATER, "'queue':{}");
    joinAll(sale, 2, buyer -> "{'sku':'shoe'}");

    sale.patch("{'opensAt':null,'queue':{'endsAt':'2020-01-01T00:00:00Z'}}").expect("200");

    assertThat(sale.counts("shoe")).isEqualTo("3/0/0");
    assertThat(sale.events("purchase-cancelled"))
        .extracting(event -> event.getString("cause"))
        .containsExactly("queue-ended", "queue-ended");
  }

  @Test
  void theDrawFollowsTheLotsAndShowsNothingOfThemBefore() throws NoSuchAlgorithmException {
    SaleApi sale = Sales.ofShoes(3, LATER, "'queue':{}");
    List<Answer> places = joinAll(sale, 20, buyer -> "{'sku':'shoe'}");
    assertThat(places)
        .allSatisfy(
            joined ->
                assertThat(place(joined).encode())
                    .isEqualTo("{\"ahead\":null,\"left\":3,\"soldOut\":false,\"pollSeconds\":20}"));
    assertThat(queue(sale).getString("seed")).isNull();
    String commitment = queue(sale).getString("commitment");

    sale.patch(OPEN).expect("200");

    String seed = queue(Sales.via(sale, 1)).getString("seed");
    assertThat(hex("SHA-256", seed)).isEqualTo(commitment);
    Map<String, Answer> byLot = new TreeMap<>();
    for (Answer joined : places) {
      byLot.put(hex("SHA-1", seed + ":" + joined.text("buyer")), joined);
    }
    List<Answer> drawn = List.copyOf(byLot.values());
    assertThat(turns(sale)).isEqualTo(Sales.ids(drawn.subList(0, 3)));
    for (int i = 3; i < drawn.size(); i++) {
      assertThat(place(sale.read(drawn.get(i))).getLong("ahead")).isEqualTo(i - 3);
    }
    assertThat(place(join(sale, "late", "{'sku':'shoe'}").await()).getLong("ahead")).isEqualTo(17);
    sale.assertConsistent();
  }

  @Test
  void theSweeperOpensTheSaleAndPassesOnATurnThatIsNotTaken() {
    SaleApi sale = Sales.ofShoes(1, LATER, "'queue':{'turnSeconds':1}");
    joinAll(sale, 2, buyer -> "{'sku':'shoe'}");

    sale.patch("{'opensAt':'" + Sales.time(sale.read().json(), "now").plusMillis(500) + "'}")
        .expect("200");

    Wait.until("both have had their turn", () -> sale.events("purchase-expired").size() == 2);
    assertThat(sale.events().stream().skip(4).map(event -> event.getString("type")))
        .containsExactly(
            "queue-drawn",
            "purchase-held",
            "purchase-expired",
            "purchase-held",
            "purchase-expired");
    sale.assertConsistent();
  }

  @Test
  void moreTurnsThanOneCallHandsOutKeepOneOrderAcrossItemsAndLetNobodyIn() {
    SaleApi sale =
        Instance.shared(0)
            .newSale(
                "{'items':[{'sku':'floor','stock':0},{'sku':'a','stock':999,'uses':[{'sku':'floor'}]},{'sku':'b','stock':0}],'queue':{}}");
    List<String> carts =
        List.of(
            "{'sku':'a'}", "{'sku':'b'}", "{'sku':'b','quantity':12}", "{'sku':'a'},{'sku':'b'}");
    joinAll(sale, 600, buyer -> carts.get(buyer % carts.size()));
    List<String> inOrder = purchasesOf(sale.events("purchase-waiting"));

    Answer restocked =
        sale.changeStock("{'items':[{'sku':'floor','delta':300},{'sku':'b','delta':2100}]}")
            .expect("200");
    Answer newcomer = sale.buy("{'buyer':'quick','items':[{'sku':'b'}]}");

    assertThat(restocked.json().getJsonObject("queue").getLong("waiting"))
        .as("left by the first call")
        .isPositive();
    assertThat(newcomer.outcome()).isIn("409 others-waiting", "409 all-held");
    Wait.until("all have had their turn", () -> queue(sale).getLong("waiting") == 0);
    assertThat(turns(sale)).isEqualTo(inOrder);
    assertThat(RedisServer.shared().call("zcard", new Tampering(sale.id()).key("lanes")).toLong())
        .as("members left, with the placeholder")
        .isLessThanOrEqualTo(3);
    sale.assertConsistent();
  }

  @Test
  void aCrowdWhoseCartsDoNotFitKeepsNobodyFromAnItemWhileOthersAwaitTheirPace() {
    SaleApi sale = pacedWithACrowdForShoesAndSocks();
    Answer hold = sale.buy("{'buyer':'ann','items':[{'sku':'sock'}]}").expect("201");
    join(sale, "bob", "{'sku':'hat'}").await().expect("202");

    sale.act("change", hold, "'items':[{'sku':'sock','quantity':2}]").expect("200");

    join(sale, "cy", "{'sku':'hat'},{'sku':'sock'}").await().expect("202");
    sale.act("change", hold, "'items':[{'sku':'sock','quantity':3}]").expect("409 others-waiting");
  }

  @Test
  void aCartThatFitsIsNotPassedHoweverFarBackItIs() {
    SaleApi sale = pacedWithACrowdForShoesAndSocks();
    Answer hold = sale.buy("{'buyer':'ann','items':[{'sku':'sock'}]}").expect("201");
    Crowd.of(50, i -> join(sale, "hatter-" + i, "{'sku':'hat'}"))
        .forEach(joined -> joined.expect("202"));
    join(sale, "last", "{'sku':'hat'},{'sku':'sock'}").await().expect("202");

    sale.act("change", hold, "'items':[{'sku':'sock','quantity':2}]").expect("409 others-waiting");
  }

  /** There are no shoes, and one hold is enough to stop turns. */
  private static SaleApi pacedWithACrowdForShoesAndSocks() {
    SaleApi sale =
        Instance.shared(0)
            .newSale(
                """
                {'items':[{'sku':'shoe','stock':0},{'sku':'sock','stock':99},{'sku':'hat','stock':1}],
                 'queue':{'maxHeld':1}}""");
    joinAll(sale, 50, buyer -> "{'sku':'shoe'},{'sku':'sock'}");
    return sale;
  }

  @Test
  void aheadCountsEveryQuantityOfTheSameItem() {
    SaleApi sale =
        Instance.shared(0)
            .newSale("{'items':[{'sku':'shoe','stock':0},{'sku':'hat','stock':0}],'queue':{}}");
    List<String> carts =
        List.of(
            "{'sku':'shoe','quantity':500}",
            "{'sku':'hat'}",
            "{'sku':'hat'},{'sku':'shoe','quantity':9}",
            "{'sku':'shoe','quantity':8}",
            "{'sku':'shoe'}",
            "{'sku':'hat'}");

    assertThat(
            IntStream.range(0, carts.size())
                .mapToObj(i -> place(join(sale, "b" + i, carts.get(i)).await()).getLong("ahead")))
        .containsExactly(0L, 0L, 1L, 2L, 3L, 2L);
  }

  @Test
  void aCrowdThatJoinsAfterTheDrawIsToldItsTruePlaces() {
    SaleApi sale = Sales.ofShoes(0, "'queue':{}");

    List<Answer> crowd =
        joinAll(sale, 200, buyer -> "{'sku':'shoe','quantity':" + (1 + buyer % 10) + "}");

    List<String> inOrder = purchasesOf(sale.events("purchase-waiting"));
    assertThat(crowd)
        .allSatisfy(
            joined ->
                assertThat(place(joined).getLong("ahead"))
                    .isEqualTo(inOrder.indexOf(joined.text("id"))));
    sale.assertConsistent();
  }

  @Test
  void neitherAQueueNorItsSaleIsRemovedWhileAnybodyWaits() {
    SaleApi sale = Sales.ofShoes(0);
    String key = new Tampering(sale.id()).key("lanes");
    join(sale, "ann", "{'sku':'shoe'}").await().expect("422 no-queue");
    sale.patch("{'queue':{'title':'Again'}}").expect("200");
    String firstSeed = queue(sale).getString("seed");
    Answer waiting = join(sale, "ann", "{'sku':'shoe'}").await().expect("202");

    sale.patch("{'queue':null}").expect("409 sale-in-use");
    sale.act("cancel", waiting).expect("200");
    sale.patch("{'queue':null}").expect("200");

    sale.patch("{'queue':{}}").expect("200");
    assertThat(queue(sale).getString("seed")).isNotNull().isNotEqualTo(firstSeed);
    assertThat(queue(sale).getString("title")).isNull();
    join(sale, "ann", "{'sku':'shoe'}").await().expect("202");
    sale.patch(Sales.CLOSE).expect("200");
    Instance.shared(1).delete(sale.path()).expect("409 sale-in-use");
    sale.patch("{'queue':{'endsAt':'2020-01-01T00:00:00Z'}}").expect("200");
    Instance.shared(1).delete(sale.path()).expect("204");
    assertThat(RedisServer.shared().call("exists", key).toLong()).isZero();
  }

  @Test
  void badRulesAndJoinsAreRefusedWithTheirCause() {
    SaleApi sale = Sales.ofShoes(1, "'queue':{}");
    Map.of(
            "{'queue':true}", "queue must be an object",
            "{'queue':{'seed':'x'}}", "queue.seed is not known",
            "{'queue':{'maxHeld':0}}", "queue.maxHeld must be",
            "{'queue':{'turnSeconds':1801}}", "must not be below turnSeconds",
            "{'queue':{'checkoutUrl':'javascript:alert(1)'}}", "queue.checkoutUrl must be an http",
            "{'presaleOpensAt':'2030-01-01T00:00:00Z'}", "presaleOpensAt must be before opensAt",
            "{'limitCountsRefunded':true}", "is fixed")
        .forEach(
            (body, cause) ->
                assertThat(sale.patch(body).expect("400 invalid-request").text("detail"))
                    .contains(cause));
    String elevenLines =
        IntStream.range(0, 11)
            .mapToObj(i -> "{'sku':'s" + i + "'}")
            .collect(Collectors.joining(","));
    assertThat(join(sale, "ann", elevenLines).await().expect("400 invalid-request").text("detail"))
        .contains("at most 10 lines");
    sale.buy("{'wait':true,'items':[{'sku':'shoe'}]}").expect("422 buyer-required");
    assertThat(sale.events()).hasSize(2);
  }

  private static Future<Answer> join(SaleApi sale, String buyer, String lines) {
    return sale.api()
        .send(
            HttpMethod.POST,
            sale.path() + "/purchases",
            "{'buyer':'" + buyer + "','wait':true,'items':[" + lines + "]}");
  }

  private static List<Answer> joinAll(SaleApi sale, int buyers, IntFunction<String> lines) {
    List<Answer> answers =
        Crowd.of(
            buyers, buyer -> join(Sales.via(sale, buyer), "buyer-" + buyer, lines.apply(buyer)));
    answers.forEach(answer -> answer.expect("202"));
    return answers;
  }

  private static List<String> turns(SaleApi sale) {
    return purchasesOf(sale.events().stream().filter(event -> event.containsKey("turn")).toList());
  }

  private static List<String> purchasesOf(List<JsonObject> events) {
    return events.stream().map(event -> event.getJsonObject("purchase").getString("id")).toList();
  }

  private static JsonObject queue(SaleApi sale) {
    return sale.read().json().getJsonObject("queue");
  }

  private static JsonObject place(Answer purchase) {
    return purchase.json().getJsonObject("place");
  }

  private static String hex(String algorithm, String text) throws NoSuchAlgorithmException {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
  }
}
