package dev.stockade.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Receipt;
import dev.stockade.inventory.Refusal;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.RedisSettings;
import dev.stockade.redis.RedisUrl;
import dev.stockade.redis.replication.WaitReplicas;
import dev.stockade.store.purchase.BuyProtocol;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Exact batches, in which each request must see what those before it did. */
class PurchaseBatchTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Vertx vertx = Vertx.vertx();
  @AutoClose private final Metrics metrics = new Metrics();
  private SaleApi sale;

  @AfterEach
  void stop() {
    vertx.close().await();
  }

  @Test
  void aShortageIsRepeatedOnlyForItsCartAndWhileNothingMoves() {
    create("{'sku':'shoe','stock':3},{'sku':'sock','stock':0}");

    assertThat(
            batch(
                buy("a", "k", 2, "shoe"),
                buy("b", "k", 2, "shoe"),
                buy("c", "k", 1, "sock"),
                buy("d", "k", 2, "shoe"),
                buy("e", "k", 1, "sock"),
                buy("f", "k", 1, "shoe"),
                buy("g", "k", 2, "shoe"),
                buy("h", "k", 2, "shoe")))
        .containsExactly(
            "new [1]",
            "all-held shoe 1/2",
            "sold-out sock 0/0",
            "all-held shoe 1/2",
            "sold-out sock 0/0",
            "new [0]",
            "all-held shoe 0/3",
            "all-held shoe 0/3");
    assertEnd("shoe", "0/3/0");
  }

  @Test
  void replaysAndTheBuyersOwnRefusalsComeBeforeARepeatedShortage() {
    create("{'sku':'鞋','stock':1,'limitPerBuyer':1}");

    assertThat(
            batch(
                buy("Zoë", "k", 1, "鞋"),
                buy("Åsa", "k", 1, "鞋"),
                buy("Zoë", "k", 1, "鞋"),
                buy("Zoë", "k", 2, "鞋"),
                buy("Zoë", "other", 1, "鞋"),
                buy(null, "k", 1, "鞋"),
                buy("Åsa", "k", 1, "鞋", "👟"),
                buy("Åsa", "k", 1, "鞋")))
        .containsExactly(
            "new [0]",
            "all-held 鞋 0/1",
            "replay",
            "idempotency-key-reused",
            "limit-exceeded",
            "buyer-required",
            "unknown-sku",
            "all-held 鞋 0/1");
    assertEnd("鞋", "0/1/0");
  }

  @Test
  void aHoldThatExpiresOnSightFreesItsUnitAndAllowanceOnceForTheRestOfTheBatch() {
    create("{'sku':'shoe','stock':1,'limitPerBuyer':1}");
    String overdue = sale.buyShoe("ann", "old").expect("201").text("id");
    new Tampering(sale.id()).makeOverdue(List.of(overdue));

    assertThat(
            batch(
                buy("bob", "k", 1, "shoe"),
                buy("ann", "old", 1, "shoe"),
                buy("ann", "new", 1, "shoe"),
                buy("ann", "old", 1, "shoe"),
                buy("bob", "k", 1, "shoe")))
        .containsExactly(
            "all-held shoe 0/1",
            "purchase-expired",
            "new [0]",
            "purchase-expired",
            "all-held shoe 0/1");
    assertThat(sale.events("purchase-expired")).hasSize(1);
    assertEnd("shoe", "0/1/0");
  }

  @Test
  void aFullCartIsStoredWholeAndCountsTowardsEachItemsLimit() {
    String[] skus = IntStream.range(0, 100).mapToObj(i -> "鞋" + i).toArray(String[]::new);
    create(
        Stream.of(skus)
            .map(sku -> "{'sku':'" + sku + "','stock':2,'limitPerBuyer':1}")
            .collect(Collectors.joining(",")));

    assertThat(
            batch(
                buy("ann", "k", 1, "鞋99"),
                buy("bob", "k", 1, skus),
                buy("bob", "k", 1, skus),
                buy("bob", "other", 1, "鞋50"),
                buy("cy", "k", 1, skus)))
        .containsExactly(
            "new [1]",
            "new [" + "1, ".repeat(99) + "0]",
            "replay",
            "limit-exceeded",
            "all-held 鞋99 0/2");
    assertEnd("鞋0", "1/1/0");
  }

  private void create(String items) {
    sale = Instance.shared(0).newSale("{'items':[" + items + "]}");
  }

  private Command.Buy buy(String buyer, String key, long quantity, String... skus) {
    Cart cart = new Cart(Stream.of(skus).map(sku -> new Cart.Line(sku, quantity)).toList());
    return new Command.Buy(
        sale.id(),
        Ids.purchase(sale.id(), buyer, key),
        Ids.token(),
        buyer,
        "réf",
        cart,
        Command.Terms.PLAIN);
  }

  private List<String> batch(Command.Buy... buys) {
    Promise<List<Outcome<Receipt>>> sent = Promise.promise();
    vertx.runOnContext(onLoop -> send(List.of(buys)).onComplete(sent));
    return sent.future().await().stream()
        .map(outcome -> outcome.match(PurchaseBatchTest::shown, PurchaseBatchTest::shown))
        .toList();
  }

  private Future<List<Outcome<Receipt>>> send(List<Command.Buy> buys) {
    RedisUrl url = RedisUrl.parse(RedisServer.shared().url());
    RedisClient redis =
        new RedisClient(
            vertx, new RedisSettings(url, null, null, WaitReplicas.NONE, PATIENCE), metrics);
    StoreContext context = new StoreContext(vertx, redis, new Keys("stockade"), metrics);
    BuyProtocol protocol = new BuyProtocol();
    return redis
        .firstContact()
        .compose(
            connected ->
                context
                    .calls()
                    .runWithSetup(
                        protocol.script(),
                        sale.id(),
                        Durability.DURABLE,
                        setup -> protocol.pack(buys, setup),
                        Deadline.in(PATIENCE)))
        .map(
            outcome ->
                outcome.match(
                    reply -> protocol.read(reply.response(), reply.setup()), refusal -> null))
        .map(answers -> buys.stream().map(answers::next).toList())
        .onComplete(any -> redis.close());
  }

  private void assertEnd(String sku, String counts) {
    assertThat(sale.counts(sku)).isEqualTo(counts);
    sale.assertConsistent();
  }

  private static String shown(Receipt receipt) {
    return receipt.isNew() ? "new " + receipt.remaining() : "replay";
  }

  /** A shortage shows each line as {@code sku available/held}. */
  private static String shown(Refusal refusal) {
    List<Refusal.ShortLine> lines =
        refusal.facts() instanceof Refusal.Shortage shortage ? shortage.items() : List.of();
    return lines.stream()
        .map(line -> " " + line.sku() + " " + line.available() + "/" + line.held())
        .collect(Collectors.joining("", refusal.code().word(), ""));
  }
}
