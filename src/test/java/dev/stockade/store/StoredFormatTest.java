package dev.stockade.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Pins what a sale looks like in Redis. A released version's file is never edited: a new version
 * gets a file of its own, and the old ones must still open.
 */
class StoredFormatTest {
  private static final Path VERSION_1 = Path.of("src/test/resources/format/v1.txt");
  private static final String STEM = "stockade:{golden}:";
  private static final String TOKEN = "0123456789012345678901";
  private static final long PAST = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();
  private static final long FUTURE = Instant.parse("2126-01-01T00:00:00Z").toEpochMilli();

  @AutoClose private final RedisServer redis = RedisServer.start();

  @AutoClose
  private final Instance instance =
      Instance.start(redis.url(), "--request-timeout-millis", "30000");

  private final SaleApi sale = instance.api().sale("golden");
  // What differs from run to run, and the name that stands for it in the file.
  private final Map<String, String> variables = new HashMap<>();

  @Test
  void aSaleIsWrittenAsVersion1() throws IOException {
    runSale();

    assertThat(dump()).isEqualTo(stored(VERSION_1));
  }

  @Test
  void version1OpensWholeAndGoesOnSelling() throws IOException {
    runSale();
    List<String> shownWhenFresh = everythingShown();
    redis.call("flushall");

    load(VERSION_1);

    assertThat(everythingShown()).isEqualTo(shownWhenFresh);
    Answer replay = sale.buyShoe("bob", "k").expect("200");
    assertThat(replay.text("token")).isEqualTo(TOKEN);
    assertThat(sale.act("confirm", replay).expect("200").text("createdAt"))
        .isEqualTo("2026-01-01T00:00:00.000Z");
    restock().expect("200");
    create().expect("200");
    sale.buy("{'buyer':'Zoë','items':[{'sku':'shoe','quantity':3}]}").expect("409 limit-exceeded");
    assertThat(sale.counts("shoe")).isEqualTo("92/0/3");
    sale.assertConsistent();
  }

  @Test
  void aNewerVersionIsLeftAlone() throws IOException {
    load(VERSION_1);
    redis.call("hset", STEM + "sale", "version", 3);
    String before = dump();

    for (Answer answer :
        List.of(
            sale.buyShoe("eve", "k"),
            sale.patch("{'paused':true}"),
            restock(),
            create(),
            sale.api().get(sale.path()),
            sale.api().get(sale.path() + "/events"),
            sale.api().delete(sale.path() + "?force=true"))) {
      assertThat(answer.expect("503 unavailable").text("detail")).contains("newer");
    }
    assertThat(dump()).isEqualTo(before);
  }

  /** Leaves a purchase in every status, and an event of every type. */
  private void runSale() {
    create().expect("201");
    restock().expect("200");
    Answer expired = keep(sale.buyShoe("eve", "k"));
    Wait.until("the hold is swept", () -> sale.counts("shoe").equals("95/0/0"));
    sale.read(expired).expect("200");
    sale.patch(
            "{'holdSeconds':600,'maxHoldSeconds':1800,'items':[{'sku':'sock','limitPerBuyer':5}]}")
        .expect("200");

    Api keyed = sale.api().withIdempotencyKey("k");
    Answer paid =
        keep(
            sale.via(keyed)
                .buy(
                    "{'buyer':'Zoë','reference':'cart-88','items':[{'sku':'shoe','quantity':2},{'sku':'sock','quantity':3}]}"));
    sale.act("confirm", paid, "'paymentReference':'pay-1'").expect("200");
    sale.via(keyed)
        .act("refund", paid, "'restock':true,'reason':'too small','items':[{'sku':'sock'}]")
        .expect("200");
    sale.act("extend", keep(sale.buyShoe("bob", "k")), "'seconds':900").expect("200");
    sale.act("cancel", keep(sale.buyShoe("cy", "k")), "'reason':'left'").expect("200");
    Answer refunded = keep(sale.via(keyed).buy("{'buyer':'di','items':[{'sku':'lace'}]}"));
    sale.act("confirm", refunded).expect("200");
    sale.act("refund", refunded, "'restock':false").expect("200");

    for (JsonObject event : sale.events()) {
      nameTime(event.getString("at"), "<past>");
      JsonObject purchase = event.getJsonObject("purchase");
      if (purchase != null && purchase.getString("expiresAt") != null) {
        nameTime(
            purchase.getString("expiresAt"),
            purchase.getString("buyer").equals("eve") ? "<past>" : "<future>");
      }
    }
  }

  private Answer create() {
    return sale.api()
        .put(
            sale.path(),
            "{'items':[{'sku':'shoe','stock':100,'limitPerBuyer':4},{'sku':'sock','stock':1000000000000}],'limitPerBuyer':9,'opensAt':'2020-01-01T00:00:00Z','holdSeconds':1}");
  }

  private Answer restock() {
    return sale.via(sale.api().withIdempotencyKey("k"))
        .changeStock(
            "{'items':[{'sku':'shoe','delta':-5},{'sku':'lace','delta':7,'create':true,'limitPerBuyer':1}],'reason':'recount'}");
  }

  private Answer keep(Answer purchase) {
    variables.put(purchase.expect("201").text("token"), "<token>");
    return purchase;
  }

  private void nameTime(String time, String name) {
    long millis = Instant.parse(time).toEpochMilli();
    variables.put(packed(millis), name);
    variables.put(Long.toString(millis), name.replace(">", " as text>"));
  }

  private List<String> everythingShown() {
    return List.of("", "/purchases", "/events", "/audit").stream()
        .map(path -> sale.api().get(sale.path() + path).expect("200").body())
        .map(body -> body.replaceAll("\"2(?!020)\\d{3}-[^\"]+Z\"", "TIME"))
        .toList();
  }

  /** A line for each entry: its key, its field or score, and its value. */
  private String dump() {
    List<String> lines = new ArrayList<>();
    for (String key : List.of("sale", "items", "purchases", "buyers", "requests")) {
      Response entries = redis.call("hgetall", STEM + key);
      for (int i = 0; i < entries.size(); i += 2) {
        lines.add(
            (key + "|" + shown(entries.get(i)) + "|" + shown(entries.get(i + 1)))
                .replaceAll("^(sale\\|creator\\|).*", "$1<random>")
                .replaceAll("^requests\\|[^|]+\\|$", "requests|<random>|"));
      }
    }
    Response deadlines = redis.call("zrange", STEM + "deadlines", 0, -1, "withscores");
    for (int i = 0; i < deadlines.size(); i += 2) {
      lines.add("deadlines|" + shown(deadlines.get(i + 1)) + "|" + shown(deadlines.get(i)));
    }
    lines.sort(null);
    redis.call("lrange", STEM + "feed", 0, -1).forEach(event -> lines.add("feed||" + shown(event)));
    return String.join("\n", lines);
  }

  private void load(Path file) throws IOException {
    for (String line : stored(file).lines().toList()) {
      String[] parts = line.split("\\|", -1);
      switch (parts[0]) {
        case "feed" -> redis.call("rpush", STEM + "feed", bytes(parts[2]));
        case "deadlines" ->
            redis.call("zadd", STEM + "deadlines", bytes(parts[1]), bytes(parts[2]));
        default -> redis.call("hset", STEM + parts[0], bytes(parts[1]), bytes(parts[2]));
      }
    }
  }

  private static String stored(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> !line.startsWith("#"))
        .collect(Collectors.joining("\n"));
  }

  private String shown(Response value) {
    String text = value.toString(ISO_8859_1);
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      text = text.replace(variable.getKey(), variable.getValue());
    }
    return Pattern.compile("[^ -~]|[|%]")
        .matcher(text)
        .replaceAll(odd -> "%%%02x".formatted((int) odd.group().charAt(0)));
  }

  private static Buffer bytes(String shown) {
    String text =
        Pattern.compile("%(..)")
            .matcher(shown)
            .replaceAll(
                hex ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(hex.group(1), 16))))
            .replace("<token>", TOKEN)
            .replace("<past>", packed(PAST))
            .replace("<future>", packed(FUTURE))
            .replace("<past as text>", Long.toString(PAST))
            .replace("<future as text>", Long.toString(FUTURE));
    return Buffer.buffer(text.getBytes(ISO_8859_1));
  }

  private static String packed(long millis) {
    return new String(ByteBuffer.allocate(8).putLong(millis).array(), 2, 6, ISO_8859_1);
  }
}
