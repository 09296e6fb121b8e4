package dev.stockade.store;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sale {@code golden}, on a Redis and an instance of its own. */
public final class GoldenSale implements AutoCloseable {
  public final RedisServer redis = RedisServer.start();
  private final Instance instance =
      Instance.start(
          redis.url(),
          "--request-timeout-millis",
          "30000",
          "--admin-keys",
          "unnamed",
          "--keys",
          "ann:admin:named");
  public final SaleApi sale = instance.api().withKey("unnamed").sale("golden");

  /** With the key that a file's requests had. */
  public final SaleApi keyed = sale.via(sale.api().withIdempotencyKey("k"));

  public final SaleApi byAnn = keyed.via(keyed.api().withKey("named"));

  // What differs from run to run, and the name that stands for it in a file.
  private final Map<String, String> variables = new HashMap<>();

  @Override
  public void close() {
    instance.close();
    redis.close();
  }

  /** Gives a new queue a known seed, and so its buyers known lots. */
  public void fixSeed() {
    String commitment = sale.read().json().getJsonObject("queue").getString("commitment");
    variables.put(commitment, "<commitment>");
    new Tampering(redis, "golden").replaceSeed(GoldenFile.SEED, commitment);
  }

  public Answer buy(String buyer, String members) {
    Answer answer = keyed.buy("{'buyer':'" + buyer + "'," + members + "}");
    if (answer.status() < 300) {
      variables.put(GoldenFile.packed(answer.text("token")), "<packed token>");
    }
    return answer;
  }

  /** With what differs from run to run left out. */
  public List<String> everythingShown() {
    return Stream.of("", "/purchases", "/events", "/audit?deep=true")
        .map(path -> sale.api().get(sale.path() + path).expect("200").body())
        .map(body -> body.replaceAll("\"2(?!020)\\d{3}-[^\"]+Z\"", "TIME"))
        .map(body -> body.replaceAll("\\b[0-9a-f]{64}\\b", "COMMITMENT"))
        .toList();
  }

  List<String> dump() {
    nameTimes();
    return GoldenFile.dump(
        redis,
        value -> {
          String text = value.replaceFirst("^(\\d+)-\\d{16}$", "$1-<past in microseconds>");
          for (Map.Entry<String, String> variable : variables.entrySet()) {
            text = text.replace(variable.getKey(), variable.getValue());
          }
          return text;
        });
  }

  /** Names every time in the feed. Only the holds of the buyer eve have run out. */
  private void nameTimes() {
    for (JsonObject event : sale.events()) {
      JsonObject purchase = event.getJsonObject("purchase");
      nameTime(event.getString("at"), "<past>");
      if (purchase != null && purchase.getString("expiresAt") != null) {
        nameTime(
            purchase.getString("expiresAt"),
            "eve".equals(purchase.getString("buyer")) ? "<past>" : "<future>");
      }
    }
  }

  private void nameTime(String time, String name) {
    long millis = Instant.parse(time).toEpochMilli();
    variables.put(GoldenFile.packed(millis), name);
    variables.put(Long.toString(millis), name.replace(">", " as text>"));
  }
}
