package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonObject;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** ElastiCache Serverless takes at most 3,999 arguments in a request. */
class RequestSizeTest {
  private static final int ITEMS = 10_000;
  private static final Pattern LEFT_OUT = Pattern.compile("\\((\\d+) more arguments\\)");

  @AutoClose
  final RedisServer redis = RedisServer.start("slowlog-log-slower-than 0", "slowlog-max-len 60000");

  @AutoClose
  final Instance instance = Instance.start(redis.url(), "--request-timeout-millis", "30000");

  @Test
  void theLargestRequestsSendRedisFarFewerArguments() {
    SaleApi sale = instance.api().newSale(Sales.items(0, ITEMS, "stock", 9));
    sale.patch(Sales.items(0, ITEMS, "limitPerBuyer", 5)).expect("200");
    sale.changeStock(Sales.items(0, ITEMS, "delta", 1)).expect("200");
    String order =
        "{'action':'buy','body':{'buyer':'#','identities':['a#','b#','c#','d#','e#'],'items':[{'sku':'s#'}]}}";
    Sales.inBatches(sale, 500, i -> order.replace("#", Integer.toString(i)));
    List<String> names = IntStream.range(0, 1_000).mapToObj(Integer::toString).toList();
    Answer blocked =
        sale.api()
            .post(
                sale.path() + "/blocks",
                JsonObject.of("buyers", names, "identities", names, "reason", "bots"));
    assertThat(blocked.json().getLong("cancelled")).isEqualTo(500);
    sale.api().get(sale.path() + "/purchases?limit=1000").expect("200");
    sale.api().get(sale.path() + "/events?after=3").expect("200");
    sale.assertConsistent();
    sale.api().delete(sale.path() + "?force=true").expect("204");

    assertThat(redis.call("slowlog", "len").toInteger())
        .as("all of it is logged")
        .isLessThan(60_000);
    assertThat(
            redis.call("slowlog", "get", 60_000).stream()
                .map(entry -> entry.get(3))
                .filter(command -> command.get(0).toString().matches("(?i)eval.*"))
                .mapToInt(RequestSizeTest::arguments)
                .max()
                .orElseThrow())
        .isBetween(100, 2_000);
  }

  /** The slow log keeps 31 arguments, and then says how many more there were. */
  private static int arguments(Response command) {
    Matcher more = LEFT_OUT.matcher(command.get(command.size() - 1).toString());
    return command.size() + (more.find() ? Integer.parseInt(more.group(1)) - 1 : 0);
  }
}
