package dev.stockade.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Receipt;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.redis.Script;
import dev.stockade.redis.replication.WaitReplicas;
import dev.stockade.store.batch.Batcher;
import dev.stockade.store.batch.Protocol;
import dev.stockade.store.purchase.BuyProtocol;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** No script call grows with the crowd, or with the size of its carts. */
class BatchSizeTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Vertx vertx = Vertx.vertx();
  @AutoClose private final Metrics metrics = new Metrics();
  // Of each call that was sent.
  private final List<Integer> lines = new ArrayList<>();

  @AfterEach
  void stop() {
    vertx.close().await();
  }

  @Test
  void aBatchNeverPassesItsCapOfLines() {
    List<Cart> carts = new ArrayList<>(Collections.nCopies(127, cart(1)));
    carts.addAll(Collections.nCopies(3, cart(100)));

    send(carts);

    assertThat(lines).containsExactly(127, 100, 100, 100);
  }

  private static Cart cart(int count) {
    return new Cart(IntStream.range(0, count).mapToObj(i -> new Cart.Line("sku" + i, 1)).toList());
  }

  private void send(List<Cart> carts) {
    String sale = Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':1}]}").id();
    Promise<Void> done = Promise.promise();
    vertx.runOnContext(
        onLoop -> {
          RedisSettings settings =
              new RedisSettings(
                  RedisUrl.parse(RedisServer.shared().url()),
                  null,
                  null,
                  WaitReplicas.NONE,
                  PATIENCE);
          StoreContext context =
              new StoreContext(
                  vertx, new RedisClient(vertx, settings, metrics), new Keys("stockade"), metrics);
          Batcher<Command.Buy, Receipt> batcher = new Batcher<>(context, new Recording());
          context
              .redis()
              .firstContact()
              .compose(
                  connected ->
                      Future.all(
                          carts.stream()
                              .map(
                                  cart ->
                                      batcher.submit(
                                          sale,
                                          new Command.Buy(
                                              sale,
                                              Ids.random(),
                                              Ids.token(),
                                              null,
                                              null,
                                              cart,
                                              Command.Terms.PLAIN),
                                          Deadline.in(PATIENCE)))
                              .toList()))
              .<Void>mapEmpty()
              .onComplete(any -> context.redis().close())
              .onComplete(done);
        });
    done.future().await();
  }

  private final class Recording implements Protocol<Command.Buy, Receipt> {
    private final BuyProtocol real = new BuyProtocol();

    @Override
    public Script script() {
      return real.script();
    }

    @Override
    public int weight(Command.Buy buy) {
      return real.weight(buy);
    }

    @Override
    public Consumer<Request> pack(List<Command.Buy> buys, Setup setup) {
      lines.add(buys.stream().mapToInt(buy -> buy.cart().lines().size()).sum());
      return real.pack(buys, setup);
    }

    @Override
    public Answers<Command.Buy, Receipt> read(Response reply, Setup setup) {
      return real.read(reply, setup);
    }
  }
}
