package dev.stockade.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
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

/**
 * The sale {@code golden} on a Redis of its own, and its bytes as the files in format/ show them.
 */
final class GoldenSale implements AutoCloseable {
  static final String STEM = "stockade:{golden}:";
  static final String TOKEN = "0123456789012345678901";
  private static final long PAST = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();
  private static final long FUTURE = Instant.parse("2126-01-01T00:00:00Z").toEpochMilli();

  static final String SEED = "0123456789abcdef0123456789abcdef";

  final RedisServer redis = RedisServer.start();
  private final Instance instance =
      Instance.start(
          redis.url(),
          "--request-timeout-millis",
          "30000",
          "--admin-keys",
          "unnamed",
          "--keys",
          "ann:admin:named");
  final SaleApi sale = instance.api().withKey("unnamed").sale("golden");
  // What differs from run to run, and the name that stands for it in the file.
  private final Map<String, String> variables = new HashMap<>();

  @Override
  public void close() {
    instance.close();
    redis.close();
  }

  /** Gives a new queue a known seed, and so its buyers known lots. */
  void fixSeed() {
    variables.put(
        sale.read().json().getJsonObject("queue").getString("commitment"), "<commitment>");
    redis.call("hset", STEM + "sale", "seed", SEED);
  }

  /** Names every time in the feed. Only the holds of the buyer eve have run out. */
  void nameTimes() {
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

  Answer keep(Answer purchase) {
    variables.put(purchase.text("token"), "<token>");
    return purchase;
  }

  private void nameTime(String time, String name) {
    long millis = Instant.parse(time).toEpochMilli();
    variables.put(packed(millis), name);
    variables.put(Long.toString(millis), name.replace(">", " as text>"));
  }

  List<String> everythingShown() {
    return List.of("", "/purchases", "/events", "/audit").stream()
        .map(path -> sale.api().get(sale.path() + path).expect("200").body())
        .map(body -> body.replaceAll("\"2(?!020)\\d{3}-[^\"]+Z\"", "TIME"))
        .map(body -> body.replaceAll("\\b[0-9a-f]{64}\\b", "COMMITMENT"))
        .toList();
  }

  /** A line for each entry: its key, its field or score, and its value. */
  String dump() {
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
    redis
        .call("zrange", STEM + "queue", 0, -1)
        .forEach(member -> lines.add("queue|0|" + shown(member)));
    lines.sort(null);
    redis.call("lrange", STEM + "feed", 0, -1).forEach(event -> lines.add("feed||" + shown(event)));
    return String.join("\n", lines);
  }

  void load(Path file) throws IOException {
    for (String line : stored(file).lines().toList()) {
      String[] parts = line.split("\\|", -1);
      switch (parts[0]) {
        case "feed" -> redis.call("rpush", STEM + "feed", bytes(parts[2]));
        case "deadlines", "queue" ->
            redis.call("zadd", STEM + parts[0], bytes(parts[1]), bytes(parts[2]));
        default -> redis.call("hset", STEM + parts[0], bytes(parts[1]), bytes(parts[2]));
      }
    }
  }

  static String stored(Path file) throws IOException {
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
            .replace("<commitment>", Ids.commitment(SEED))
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
