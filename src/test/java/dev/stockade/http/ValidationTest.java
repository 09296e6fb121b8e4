package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wire;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input gets an error that names its cause, and changes nothing. */
class ValidationTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':10}]}";

  private final Api api = Instance.shared(0);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {}                                                      | items is required
      {'items':[]}                                            | items must be an array
      {'items':['shoe']}                                      | items[0] must be an object
      {'items':[{'sku':'shoe'}]}                              | items[0].stock is required
      {'items':[{'sku':'shoe','stock':1.0}]}                  | items[0].stock must be a whole number
      {'items':[{'sku':'shoe','stock':1e2}]}                  | items[0].stock must be a whole number
      {'items':[{'sku':'shoe','stock':'1'}]}                  | items[0].stock must be a whole number
      {ITEMS,'holdSeconds':'600'}                             | send 600 without quotation marks
      {ITEMS,'holdSeconds':600.0}                             | send 600, not 600.0
      {ITEMS,'holdSeconds':6e2}                               | send 600, not 6e2
      {ITEMS,'holdSeconds':600.5}                             | holdSeconds must be a whole number from
      {ITEMS,'holdSeconds':'1.000'}                           | holdSeconds must be a whole number from
      {ITEMS,'holdSeconds':1e999999999}                       | holdSeconds must be a whole number from
      {ITEMS,'paused':'true'}                                 | true or false, without quotation marks
      {'items':[{'sku':'shoe','stock':-1}]}                   | items[0].stock must be a whole number
      {'items':[{'sku':'shoe','stock':1000000000001}]}        | items[0].stock must be a whole number
      {'items':[{'sku':'shoe','stock':18446744073709551617}]} | items[0].stock must be a whole number
      {'items':[{'sku':'','stock':1}]}                        | items[0].sku must be 1 to 255
      {'items':[{'sku':'a\\\\tb','stock':1}]}                 | items[0].sku must not contain control
      {'items':[{'sku':'\\\\ud800','stock':1}]}               | items[0].sku must not contain half
      {'items':[{'sku':true,'stock':1}]}                      | items[0].sku must be text
      {'items':[{'sku':'a','stock':1,'limitperbuyer':1}]}     | items[0].limitperbuyer is not known
      {'items':[{'sku':'a','stock':1},{'sku':'a','stock':1}]} | items[1].sku repeats a
      {ITEMS,'limitPerBuyr':1}                                | limitPerBuyr is not known
      {ITEMS,'limitPerBuyer':0}                               | limitPerBuyer must be a whole number from 1
      {ITEMS,'limitPerBuyer':1,'limitPerBuyer':9}             | limitPerBuyer is repeated
      {ITEMS,'holdSeconds':2592001}                           | holdSeconds must be a whole number
      {ITEMS,'holdSeconds':60,'maxHoldSeconds':59}            | maxHoldSeconds
      {ITEMS,'opensAt':'2027-01-01T10:00:00'}                 | opensAt must be an RFC 3339 time with an offset
      {ITEMS,'opensAt':'2027-02-30T10:00:00Z'}                | opensAt is not a date
      {ITEMS,'paused':'yes'}                                  | paused must be true or false
      {ITEMS /* note */}                                      | is not valid JSON
      {ITEMS} {}                                              | must end after
      [[[[[[[[[[]]]]]]]]]]                                    | must be a JSON object
      {'items':[[[[[[[[[[]]]]]]]]]]}                          | nested too deeply
      ``                                                      | must be a JSON object
      """)
  void aBadDefinitionCreatesNothing(String body, String detail) {
    String path = "/v1/sales/sale-" + Ids.random();
    String definition =
        body.replace("ITEMS", "'items':[{'sku':'a','stock':1}]").replace("\\\\", "\\");

    assertInvalid(api.put(path, definition), detail);
    api.get(path).expect("404 sale-not-found");
  }

  static Stream<Arguments> badPurchases() {
    return Stream.of(
        arguments("{'items':[{'sku':'shoe','quantity':0}]}", "items[0].quantity"),
        arguments("{'items':[{'sku':'shoe','quantity':1.9}]}", "items[0].quantity"),
        arguments("{'items':[{'sku':'shoe','quantity':4294967297}]}", "items[0].quantity"),
        arguments("{'items':[{'sku':'shoe','qty':2}]}", "items[0].qty is not known"),
        arguments(
            "{'items':[{'sku':'shoe','quantity':1000000},{'sku':'shoe'}]}",
            "add up to a quantity above"),
        arguments(
            "{'items':[" + "{'sku':'shoe'},".repeat(100) + "{'sku':'shoe'}]}", "1 to 100 objects"),
        arguments(
            "{'buyer':'" + "b".repeat(256) + "','items':[{'sku':'shoe'}]}",
            "buyer must be 1 to 255"),
        arguments("{'buyer':1.5,'items':[{'sku':'shoe'}]}", "buyer must be text"),
        arguments(
            Buffer.buffer("{\"buyer\":\"caf\u00e9\",\"items\":[{\"sku\":\"shoe\"}]}", "ISO-8859-1"),
            "UTF-8"));
  }

  @ParameterizedTest
  @MethodSource("badPurchases")
  void aBadPurchaseTakesNothing(Object body, String detail) {
    SaleApi sale = api.newSale(SHOES);

    assertInvalid(sale.buy(body), detail);
    assertThat(sale.events()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-drop",
        "_catalog",
        "a%7Bb%7D",
        "a%20b",
        "caf%C3%A9",
        "s1234567890123456789012345678901234567890123456789012345678901234"
      })
  void aSaleIdIsPlain(String id) {
    assertInvalid(api.put("/v1/sales/" + id, SHOES), "sale must be 1 to 64");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /events?limit=10.0        | send 10, not 10.0
      /events?limit=1001        | limit must be a whole number from 1 to 1000
      /events?waitSeconds=31    | waitSeconds
      /events?after=1&after=2   | after is repeated
      /purchases?staus=held     | staus is not known
      /purchases?status=paid    | status must be
      /purchases?cursor=garbage | cursor
      /purchases?buyer=Zo%EB    | buyer must be UTF-8
      /purchases/any?token=true | token is not known
      /audit?repair=true        | repair is not known
      """)
  void queriesAreAsStrictAsBodies(String query, String detail) {
    assertInvalid(api.get(api.newSale(SHOES).path() + query), detail);
  }

  @Test
  void aParameterThatWouldBeIgnoredChangesNothing() {
    SaleApi sale = api.newSale(SHOES);
    Answer held = sale.buyShoe("ann", "k").expect("201");
    String purchases = sale.path() + "/purchases";
    String token = "{'token':'" + held.text("token") + "'}";

    assertInvalid(api.post(purchases + "?dryRun=true", "{'items':[{'sku':'shoe'}]}"), "dryRun");
    assertInvalid(
        api.post(purchases + "/" + held.text("id") + "/confirm?paymentReference=p", token),
        "paymentReference is not known");
    assertInvalid(api.post(purchases + "/lookup?buyer=ann", "{'idempotencyKey':'k'}"), "buyer");
    assertThat(sale.events()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Zoë鞋", "Zo%C3%AB%E9%9E%8B", "Zoë%E9%9E%8B"})
  void aQueryIsUtf8WhetherEscapedOrSentAsCurlDoes(String buyer) throws IOException {
    SaleApi sale = api.newSale(SHOES);
    String id = sale.buyShoe("Zoë鞋", null).expect("201").text("id");

    assertThat(
            Wire.exchange(
                api, "GET " + sale.path() + "/purchases?buyer=" + buyer + " HTTP/1.0\r\n\r\n"))
        .contains(id);
  }

  @ParameterizedTest
  @ValueSource(strings = {"9999-12-31T23:59:59-05:00", "0000-01-01T00:00:00+08:00"})
  void aTimeThatHasNoRfc3339FormInUtcIsRefused(String time) {
    SaleApi sale = api.newSale(SHOES);

    assertInvalid(sale.patch("{'closesAt':'" + time + "'}"), "closesAt must be within");
    assertThat(sale.patch("{'closesAt':'9999-12-31T23:59:59.999Z'}").text("closesAt"))
        .isEqualTo("9999-12-31T23:59:59.999Z");
  }

  @Test
  void textOfAnyScriptIsKeptAndComparedExactly() {
    String longest = "\uD83D\uDC5F".repeat(255);
    SaleApi sale =
        api.newSale(
            "{'items':[{'sku':'"
                + longest
                + "','stock':9},{'sku':7,'stock':9}],'limitPerBuyer':1}");
    String cart = "{'buyer':%s,'items':[{'sku':'" + longest + "'},{'sku':'7'}]}";
    sale.buy(cart.formatted("'x'")).expect("409 limit-exceeded");

    for (String buyer : List.of("Zoë", "zoë", "Zoe\u0308", "Zoë ", "{x}:*")) {
      Answer bought =
          sale.buy("{'buyer':'" + buyer + "','items':[{'sku':'" + longest + "'}]}").expect("201");
      assertThat(sale.read(bought).text("buyer")).isEqualTo(buyer);
    }
    assertThat(sale.buy("{'buyer':17,'items':[{'sku':7}]}").expect("201").text("buyer"))
        .isEqualTo("17");
    sale.buy("{'buyer':'17','items':[{'sku':'7'}]}").expect("409 limit-exceeded");
    assertThat(sale.counts(longest)).isEqualTo("4/5/0");
  }

  @Test
  void aKeyMayBeQuotedAndOfAnyScript() throws IOException {
    SaleApi sale = api.newSale(SHOES);
    String id = sale.buyShoe("ann", "k1").expect("201").text("id");
    assertThat(sale.buyShoe("ann", "\"k1\"").expect("200").text("id")).isEqualTo(id);
    assertInvalid(sale.buyShoe("ann", "k".repeat(256)), "Idempotency-Key");

    String cart = "{\"items\":[{\"sku\":\"shoe\"}]}";
    String head =
        Wire.postHead(sale.path() + "/purchases", cart.length())
            .replace("Host:", "Idempotency-Key: 鍵\r\nHost:");
    assertThat(Wire.exchange(api, head + cart)).startsWith("HTTP/1.1 201");
    api.post(sale.path() + "/purchases/lookup", "{'idempotencyKey':'鍵'}").expect("200");
  }

  @Test
  void theLargestSaleAndCartAreAccepted() {
    SaleApi sale = api.newSale("{'items':[" + lines(10_000, "'stock':1000000000000") + "]}");

    sale.buy("{'buyer':'ann','items':[" + lines(100, "'quantity':1000000") + "]}").expect("201");

    assertThat(sale.counts("sku-99")).isEqualTo("999999000000/1000000/0");
    assertInvalid(
        api.put("/v1/sales/sale-" + Ids.random(), "{'items':[" + lines(10_001, "'stock':1") + "]}"),
        "1 to 10000");
  }

  @Test
  void theMostItemsMayEachUseTheMostOthers() {
    String shared = lines(10, "'stock':1");
    String uses = ",'limitPerBuyer':1,'uses':[" + lines(10, "'quantity':1") + "]}";
    Function<String, String> others =
        members ->
            IntStream.range(10, 10_000)
                .mapToObj(i -> "{'sku':'" + i + "'," + members + uses)
                .collect(Collectors.joining(","));

    api.put(
            "/v1/sales/largest?dryRun=true",
            "{'items':[" + shared + "," + others.apply("'stock':1") + "]}")
        .expect("200");
    // Only a body that has been read whole gets as far as the missing sale.
    api.post(
            "/v1/sales/largest/stock-changes",
            "{'items':[" + others.apply("'delta':1,'create':true,'createOnly':true") + "]}")
        .expect("404 sale-not-found");
  }

  @Test
  void theLargestCartOfTheLongestTextsIsAccepted() {
    String longest = "👟".repeat(252);
    SaleApi sale =
        api.newSale("{'items':[" + lines(100, "'stock':1").replace("sku-", longest) + "]}");

    sale.buy(
            "{'buyer':'%s','reference':'%s','identities':%s,'items':[%s]}"
                .formatted(
                    longest,
                    longest,
                    IntStream.range(0, 5).mapToObj(i -> "'" + longest + i + "'").toList(),
                    lines(100, "'quantity':1").replace("sku-", longest)))
        .expect("201");
  }

  @Test
  void aBodyPastItsLimitIsRefusedBeforeItIsSent() throws IOException {
    String purchases = api.newSale(SHOES).path() + "/purchases";
    try (Instance impatient =
        Instance.start(RedisServer.shared().url(), "--request-timeout-millis", "500")) {
      assertThat(Wire.exchange(impatient.api(), Wire.postHead(purchases, 128 * 1024 + 1)))
          .startsWith("HTTP/1.1 413")
          .contains("too-large", "128 KiB");
    }
  }

  @Test
  void aChunkedBodyHasTheSameLimit() throws IOException {
    String head =
        "POST "
            + api.newSale(SHOES).path()
            + "/purchases HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n";

    assertThat(Wire.exchange(api, head + "20001\r\n" + " ".repeat(0x20001) + "\r\n0\r\n\r\n"))
        .startsWith("HTTP/1.1 413");
  }

  @Test
  void jsonIsReadWhateverItsContentType() {
    SaleApi sale =
        api.newSale(SHOES).via(api.withHeader("Content-Type", "application/x-www-form-urlencoded"));

    assertThat(
            sale.buy("{'reference':'a+b%&=','items':[{'sku':'shoe'}]}")
                .expect("201")
                .text("reference"))
        .isEqualTo("a+b%&=");
  }

  @Test
  void whatMatchesNoRouteIsAProblemToo() throws IOException {
    api.get("/v1/nothing").expect("404 not-found");
    Answer wrongMethod = api.post("/v1/sales/drop", SHOES).expect("405 method-not-allowed");
    assertThat(wrongMethod.headers().get("Allow")).isEqualTo("GET, HEAD, PUT, PATCH, DELETE");
    assertThat(Wire.exchange(api, "GET /v1/sales/%zz HTTP/1.0\r\n\r\n"))
        .contains(" 400 ", "invalid-request");
    assertThat(Wire.exchange(api, "GET /livez HTTP/1.1\r\nno colon\r\n\r\n"))
        .contains(" 400 ", "invalid-request");
  }

  private static String lines(int count, String members) {
    return IntStream.range(0, count)
        .mapToObj(i -> "{'sku':'sku-" + i + "'," + members + "}")
        .collect(Collectors.joining(","));
  }

  private static void assertInvalid(Answer answer, String detail) {
    answer.expect("400 invalid-request");
    assertThat(answer.headers().get("Content-Type")).isEqualTo("application/problem+json");
    assertThat(answer.text("detail")).contains(detail);
  }
}
