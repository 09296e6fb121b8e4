package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.RedisProcess;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Tests against the built jar and a real Redis, which all of them share. */
@Timeout(120)
abstract class ServiceTest {
  static final String ADMIN_KEY = "admin-key-for-the-client-tests";
  static final String SHOP_KEY = "shop-key-for-the-client-tests";
  static final String SUPPORT_KEY = "support-key-for-the-client-tests";
  static final RedisProcess REDIS = new Servers().redis();
  static final String URL =
      new Servers()
          .instances(
              1,
              "--redis",
              REDIS.url(),
              "--admin-keys",
              ADMIN_KEY,
              "--shop-keys",
              SHOP_KEY,
              "--keys",
              "ann:support:" + SUPPORT_KEY)
          .get(0);

  final Stockade stockade = client(URL).build();
  final String name = UUID.randomUUID().toString();
  final SaleClient sale = stockade.sale(name);
  FaultyProxy proxy;

  @BeforeEach
  void startProxy() throws IOException {
    proxy = new FaultyProxy(URL);
  }

  @AfterEach
  void stopProxy() {
    proxy.close();
  }

  static Stockade.Builder client(String... urls) {
    return Stockade.builder(urls).key(ADMIN_KEY);
  }

  static <T> T ok(Call<T> call) {
    return call.send().orElseThrow();
  }

  static <T> Problem refusal(Call<T> call) {
    Outcome<T> outcome = call.send();
    assertThat(outcome).isInstanceOf(Outcome.Refused.class);
    return ((Outcome.Refused<T>) outcome).problem();
  }

  static Cart shoes(int quantity) {
    return new Cart().item("shoe", quantity);
  }

  /** An item that uses no other, and that nobody waits for. */
  static Sale.Item plainItem(
      String sku, long stock, long available, long held, long sold, Long limit) {
    return new Sale.Item(
        sku,
        stock,
        available,
        held,
        sold,
        limit,
        0,
        available,
        List.of(),
        null,
        false,
        false,
        available + held == 0);
  }

  void stockShoes(int stock) {
    ok(sale.create(new SaleDefinition().item("shoe", stock)));
  }

  Sale.Item shoe() {
    return ok(sale.get("shoe")).item("shoe").orElseThrow();
  }
}
