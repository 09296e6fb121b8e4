package dev.stockade.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Ten times more buyers than {@code --max-in-flight}, each on a connection of their own. */
@Tag("faults")
class OverloadTest {
  private static final int MAX_IN_FLIGHT = 500;
  private static final int CONNECTIONS = 10 * MAX_IN_FLIGHT;
  private static final int REQUESTS = 20_000;
  private static final int STOCK = 1_000;

  @AutoClose final RedisServer redis = RedisServer.start();

  @AutoClose
  final HttpClientAgent client =
      Loopback.VERTX.createHttpClient(new PoolOptions().setHttp1MaxSize(CONNECTIONS));

  @AutoClose
  final Program service =
      Program.serve(
          List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"),
          "--redis=" + redis.url(),
          "--max-in-flight=" + MAX_IN_FLIGHT,
          "--request-timeout-millis=30000");

  private final AtomicInteger sent = new AtomicInteger();
  private final Map<Integer, Integer> statuses = new ConcurrentHashMap<>();

  @Test
  void aSmallHeapHoldsAndEveryAnswerIsASaleARefusalOrA503() {
    SaleApi sale = service.api().newSale("{'items':[{'sku':'shoe','stock':" + STOCK + "}]}");

    // However fast Redis is, a pause makes the crowd pile up.
    redis.call("client", "pause", 2_000, "write");
    Promise<Void> done = Promise.promise();
    Loopback.VERTX.runOnContext(
        start ->
            Future.all(IntStream.range(0, CONNECTIONS).mapToObj(i -> keepBuying(sale)).toList())
                .<Void>mapEmpty()
                .onComplete(done));
    done.future().await();

    assertThat(statuses).containsOnlyKeys(201, 409, 503).containsEntry(201, STOCK);
    assertThat(sale.counts("shoe")).isEqualTo("0/" + STOCK + "/0");
    sale.assertConsistent();
  }

  private Future<Void> keepBuying(SaleApi sale) {
    int buyer = sent.incrementAndGet();
    if (buyer > REQUESTS && statuses.containsKey(409)) {
      return Future.succeededFuture();
    }
    return client
        .request(HttpMethod.POST, sale.api().port(), Loopback.HOST, sale.path() + "/purchases")
        .compose(
            request -> request.send("{\"buyer\":" + buyer + ",\"items\":[{\"sku\":\"shoe\"}]}"))
        .compose(response -> response.body().map(response.statusCode()))
        .onSuccess(status -> statuses.merge(status, 1, Integer::sum))
        .compose(status -> keepBuying(sale));
  }
}
