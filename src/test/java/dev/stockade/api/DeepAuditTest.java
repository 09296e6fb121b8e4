package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stockade.cli.AuditCommand;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/**
 * The deep audit names each kind of damage that is done behind the service's back, and nothing
 * else.
 */
class DeepAuditTest {
  private static final List<String> KEYS =
      List.of("sale", "stock", "records", "owners", "deadlines", "events", "lanes");

  // A damaging script has the keys by their names, and each purchase's id by its buyer's.
  private static final String PRELUDE =
      """
      local sale, stock, records, owners, deadlines, events, lanes = unpack(KEYS)
      local paid, held, first, second, erased = unpack(ARGV)
      local function splice(key, field, at, bytes)
        local value = redis.call('HGET', key, field)
        at = type(at) == 'string' and value:find(at, 1, true) or at
        redis.call('HSET', key, field, value:sub(1, at - 1) .. bytes .. value:sub(at + #bytes))
      end
      local function placeAt(id) return 23 + struct.unpack('>I2', redis.call('HGET', records, id), 20) end
      local function ownerOf(id)
        for _, owner in ipairs(redis.call('HKEYS', owners)) do
          if redis.call('HGET', owners, owner):find(id, 1, true) then return owner end
        end
      end
      local function member(kind, id)
        for _, each in ipairs(redis.call('ZRANGE', lanes, 0, -1)) do
          if each:sub(4, 4) == kind and (not id or each:sub(-16) == id) then return each end
        end
      end
      """;

  static Stream<Arguments> damages() {
    return Stream.of(
        arguments("record paid: missing", "redis.call('HDEL', records, paid)"),
        arguments("record paid: cannot be read", "redis.call('HSET', records, paid, 'rubbish')"),
        arguments("record held: not what its events give", "splice(records, held, 1, '\\2')"),
        arguments(
            "record held: not what its events give",
            "splice(records, held, 8, '\\0\\0\\0\\0\\0\\1')"),
        arguments("record paid: not what its events give", "splice(records, paid, 26, '\\9')"),
        arguments(
            "record AAAAAAAAAAAAAAAB: no event",
            "redis.call('HSET', records, 'AAAAAAAAAAAAAAAB', redis.call('HGET', records, paid))"),
        arguments("record paid: not its buyer", "splice(records, paid, 'paid\\0', 'pail')"),
        arguments("record paid: reasons is missing", "redis.call('HDEL', records, paid .. 1)"),
        arguments(
            "record erased: A reason is stored",
            "redis.call('HSET', records, erased .. 1, 'moved to 1 High St')"),
        arguments(
            "record erased: personal data",
            "redis.call('HSET', records, erased, redis.call('HGET', records, erased) .. '\\0\\0ref\\0')"),
        arguments("owner held: does not list it", "redis.call('HDEL', owners, ownerOf(held))"),
        arguments("owner held: +4 units in all", "splice(owners, ownerOf(held), 43, '\\5')"),
        arguments("owner held: +4 units of shoe", "splice(owners, ownerOf(held), 51, '\\5')"),
        arguments("owner erased: no record says", "splice(owners, ownerOf(held), held, erased)"),
        arguments(
            "owner null: cannot be read", "redis.call('HSET', owners, ownerOf(held), '\\16')"),
        arguments(
            "owner second: could join again",
            "local owner = ownerOf(second) redis.call('HSET', owners, owner, '\\32' .. paid .. second .. string.rep('\\0', 10))"),
        arguments(
            "place second: missing from the lane",
            "redis.call('ZREM', lanes, member('a', second))"),
        arguments(
            "place first: not counted among", "redis.call('ZREM', lanes, member('b', first))"),
        arguments(
            "place paid: its record does not give",
            "redis.call('ZADD', lanes, 0, member('a', second):sub(1, -17) .. paid)"),
        arguments(
            "place second: another place", "splice(records, second, placeAt(second) + 10, '\\1')"),
        arguments(
            "place first: lot", "splice(records, first, placeAt(first) + 5, '\\0\\0\\0\\0\\0\\0')"),
        arguments(
            "place second: pass it over",
            "while member('g') do redis.call('ZREM', lanes, member('g')) end"),
        arguments("place second: pass it over", "splice(stock, '\\0\\1', 8, '\\1')"),
        arguments("place null: queue that has ended", "splice(sale, 'counts', 87, '\\1')"),
        arguments(
            "deadline held: does not know", "redis.call('ZREMRANGEBYSCORE', deadlines, 0, '(inf')"),
        arguments(
            "feed null: Events 1 to 1 are missing",
            "redis.call('XDEL', events, redis.call('XRANGE', events, '-', '+')[1][1])"),
        arguments(
            "feed erased: none has made it",
            "for _, block in ipairs(redis.call('XRANGE', events, '-', '+')) do if block[2][2]:find(erased, 1, true) then return redis.call('XDEL', events, block[1]) end end"));
  }

  /** What is expected is a part, a purchase and some of the detail. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("damages")
  void namesTheDamage(String expected, String damage) {
    Map<String, String> ids = new LinkedHashMap<>();
    SaleApi sale = raffle(ids);

    run(sale, ids, damage);

    String[] words = expected.split(":? ", 3);
    assertThat(failedAudit(sale).objects("damage"))
        .anySatisfy(
            found -> {
              assertThat(found.getString("part") + " " + found.getString("purchase"))
                  .isEqualTo(words[0] + " " + ids.getOrDefault(words[1], words[1]));
              assertThat(found.getString("detail")).contains(words[2]);
            });
  }

  @Test
  void recountsTheCountersAndEachItemsWaiters() {
    Map<String, String> ids = new LinkedHashMap<>();
    SaleApi sale = raffle(ids);

    run(sale, ids, "splice(stock, '\\0\\1', 32, '\\7') redis.call('HINCRBY', sale, 'sold', 1)");

    assertThat(failedAudit(sale).objects("discrepancies"))
        .containsExactlyInAnyOrder(
            JsonObject.of("sku", "shoe", "counter", "waiters", "recounted", 2, "live", 7),
            JsonObject.of("sku", null, "counter", "sold", "recounted", 1, "live", 2));
  }

  @Test
  void theCommandPrintsWhatOnlyTheDeepAuditFinds() {
    Map<String, String> ids = new LinkedHashMap<>();
    SaleApi sale = raffle(ids);
    run(sale, ids, "redis.call('ZREM', lanes, member('a', second))");
    StringWriter out = new StringWriter();
    CommandLine command = new CommandLine(new AuditCommand()).setOut(new PrintWriter(out));
    String url = "--url=" + sale.api().url();

    assertThat(command.execute(sale.id(), url)).isZero();
    assertThat(command.execute(sale.id(), url, "--deep")).isEqualTo(1);
    assertThat(out.toString())
        .contains("place of purchase " + ids.get("second") + ": It waits, but is missing");
  }

  @Test
  void followsABuyerWithManyPagesOfPurchases() {
    SaleApi sale =
        Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':999}],'holdSeconds':0}");
    List<Answer> bought =
        sale.batch(
            Collections.nCopies(
                400, "{'action':'buy','body':{'buyer':'ann','items':[{'sku':'shoe'}]}}"));
    erase(sale, bought.get(20).expect("201"));
    sale.assertConsistent();

    run(
        sale,
        Map.of(),
        "for _, page in ipairs(redis.call('HKEYS', owners)) do if page:sub(13) == '\\0\\0\\3' then redis.call('HDEL', owners, page) end end");

    assertThat(failedAudit(sale).objects("damage"))
        .extracting(found -> found.getString("detail"))
        .hasSize(15)
        .contains("The limits of a buyer or an identity are off by +14 units in all.");
  }

  @Test
  void acceptsASecondDrawAndAQueueThatHasEnded() {
    SaleApi sale = raffle(new HashMap<>());
    sale.patch("{'opensAt':'2100-01-01T00:00:00Z'}").expect("200");
    Answer third = join(sale, "third", "'weight':3,'items':[{'sku':'shoe'}]");
    sale.act("change", third, "'items':[{'sku':'shoe','quantity':2}]").expect("200");
    sale.assertConsistent();
    sale.patch("{'opensAt':null}").expect("200");
    sale.assertConsistent();

    sale.patch("{'queue':{'endsAt':'2020-01-01T00:00:00Z'}}").expect("200");
    sale.assertConsistent();
    sale.patch("{'queue':{'endsAt':null}}").expect("200");
    join(sale, "third", "'items':[{'sku':'shoe'}]");
    sale.assertConsistent();
  }

  @Test
  void raisesNoAlarmWhileTurnsComeAndGo() {
    SaleApi sale =
        Instance.shared(0)
            .newSale(
                "{'items':[{'sku':'shoe','stock':2},{'sku':'hat','stock':1}],'queue':{'turnSeconds':1}}");
    Future<?> rush =
        Future.all(
            IntStream.range(0, 12)
                .mapToObj(i -> shop(sale.via(Instance.shared(i)), "buyer-" + i, 40))
                .toList());
    do {
      sale.assertConsistent();
    } while (!rush.isComplete());
    rush.await();
    assertThat(sale.events("purchase-erased")).isNotEmpty();
  }

  /** All share an identity, so that its entry has pages and never stands still. */
  private static Future<?> shop(SaleApi sale, String buyer, int left) {
    String order =
        "{'buyer':'%s','wait':true,'identities':['shared'],'items':[{'sku':'shoe'}],'alternatives':[[{'sku':'hat'}]]}"
            .formatted(buyer);
    return left == 0
        ? Future.succeededFuture()
        : sale.api()
            .send(HttpMethod.POST, sale.path() + "/purchases", order)
            .compose(made -> sale.actAsync("cancel", made, "'reason':'left'").map(made))
            .compose(made -> left % 8 == 0 ? eraseAsync(sale, made) : Future.succeededFuture(made))
            .compose(ended -> shop(sale, buyer, left - 1));
  }

  /**
   * A sale with no shoe left, and five purchases that tests name. {@code first} has a lot, and
   * {@code second} joined later.
   */
  private static SaleApi raffle(Map<String, String> ids) {
    SaleApi sale =
        Instance.shared(0)
            .newSale(
                "{'items':[{'sku':'shoe','stock':1},{'sku':'hat','stock':2}],'paused':true,'queue':{}}");
    Answer first =
        join(
            sale,
            "first",
            "'items':[{'sku':'shoe','quantity':2}],'alternatives':[[{'sku':'hat','quantity':3}]]");
    sale.patch("{'paused':false}").expect("200");
    Answer erased = sale.buyShoe("erased", null).expect("201");
    sale.act("cancel", erased, "'reason':'left'").expect("200");
    erase(sale, erased);
    Answer paid =
        sale.buy("{'buyer':'paid','identities':['card'],'items':[{'sku':'hat','quantity':2}]}")
            .expect("201");
    sale.act("confirm", paid, "'paymentReference':'p'").expect("200");
    sale.via(sale.api().withIdempotencyKey("k"))
        .act("refund", paid, "'restock':true,'reason':'small','items':[{'sku':'hat'}]")
        .expect("200");
    // An earlier purchase, so that this buyer has a tally.
    sale.act("cancel", sale.buyShoe("held", null)).expect("200");
    Answer held = sale.buyShoe("held", null).expect("201");
    Answer second = join(sale, "second", "'items':[{'sku':'shoe'}]");
    ids.put("paid", paid.text("id"));
    ids.put("held", held.text("id"));
    ids.put("first", first.text("id"));
    ids.put("second", second.text("id"));
    ids.put("erased", erased.text("id"));
    sale.assertConsistent();
    return sale;
  }

  private static Answer join(SaleApi sale, String buyer, String members) {
    return sale.buy("{'buyer':'" + buyer + "','wait':true," + members + "}").expect("202");
  }

  private static void erase(SaleApi sale, Answer purchase) {
    eraseAsync(sale, purchase).await();
  }

  private static Future<Answer> eraseAsync(SaleApi sale, Answer purchase) {
    return sale.api()
        .send(
            HttpMethod.POST,
            sale.path() + "/purchases/" + purchase.text("id") + "/erase",
            "{'force':true}")
        .map(answer -> answer.expect("200"));
  }

  private static void run(SaleApi sale, Map<String, String> ids, String damage) {
    List<Object> arguments = new ArrayList<>(List.of(PRELUDE + damage, KEYS.size()));
    KEYS.forEach(name -> arguments.add(new Tampering(sale.id()).key(name)));
    arguments.addAll(ids.values());
    RedisServer.shared().call("eval", arguments.toArray());
  }

  private static Answer failedAudit(SaleApi sale) {
    Answer audit = sale.api().get(sale.path() + "/audit?deep=true").expect("200");
    assertThat(audit.json().getBoolean("consistent")).isFalse();
    return audit;
  }
}
