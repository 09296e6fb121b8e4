package dev.stockade.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stockade.inventory.Ids;
import dev.stockade.store.format.StoredRecord;
import dev.stockade.testkit.RedisServer;
import io.vertx.core.buffer.Buffer;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files in format/, which have the bytes of the sale {@code golden}: a line for each entry,
 * with its key, its field or score, and its value.
 */
public final class GoldenFile {
  public static final String STEM = "stockade:{golden}:";
  public static final String TOKEN = "012345678901234567890A";
  static final String SEED = "0123456789abcdef0123456789abcdef";
  private static final long PAST = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();
  private static final long FUTURE = Instant.parse("2126-01-01T00:00:00Z").toEpochMilli();
  private static final Pattern ODD_BYTE = Pattern.compile("[^ -~]|[|%]");

  private GoldenFile() {}

  static Path of(int version) {
    return Path.of("src/test/resources/format/v" + version + ".txt");
  }

  static List<String> lines(int version) {
    try {
      return Files.readAllLines(of(version)).stream()
          .filter(line -> !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void load(RedisServer redis, int version) {
    for (String line : lines(version)) {
      String[] parts = line.split("\\|", -1);
      String key = STEM + parts[0];
      switch (parts[0]) {
        case "feed" -> redis.call("rpush", key, bytes(parts[2]));
        case "events" -> redis.call("xadd", key, bytes(parts[1]), "e", bytes(parts[2]));
        case "catalogue" -> redis.call("set", key, bytes(parts[2]));
        case "deadlines", "queue", "lanes" ->
            redis.call("zadd", key, bytes(parts[1]), bytes(parts[2]));
        default -> redis.call("hset", key, bytes(parts[1]), bytes(parts[2]));
      }
    }
  }

  /** The sale in format 3. {@code naming} replaces what differs from run to run. */
  public static List<String> dump(RedisServer redis, UnaryOperator<String> naming) {
    Function<Response, String> shown =
        value ->
            ODD_BYTE
                .matcher(naming.apply(value.toString(ISO_8859_1)))
                .replaceAll(odd -> "%%%02x".formatted((int) odd.group().charAt(0)));
    List<String> lines = new ArrayList<>();
    for (String key : List.of("sale", "stock", "records", "owners", "requests")) {
      Response entries = redis.call("hgetall", STEM + key);
      for (int i = 0; i < entries.size(); i += 2) {
        lines.add(key + "|" + shown.apply(entries.get(i)) + "|" + shown.apply(entries.get(i + 1)));
      }
    }
    for (String key : List.of("deadlines", "lanes")) {
      Response entries = redis.call("zrange", STEM + key, 0, -1, "withscores");
      for (int i = 0; i < entries.size(); i += 2) {
        lines.add(key + "|" + shown.apply(entries.get(i + 1)) + "|" + shown.apply(entries.get(i)));
      }
    }
    // The index is built from the feed in the background, so only its placeholder is pinned.
    lines.add("index||" + shown.apply(redis.call("hget", STEM + "index", "")));
    lines.add("catalogue||" + shown.apply(redis.call("get", STEM + "catalogue")));
    lines.replaceAll(
        line ->
            line.replaceFirst("^(sale\\|(creator|setup|catalogue)\\|).*", "$1<random>")
                .replaceFirst("^requests\\|[^|]+\\|$", "requests|<random>|"));
    lines.sort(null);
    redis
        .call("xrange", STEM + "events", "-", "+")
        .forEach(
            block ->
                lines.add(
                    "events|"
                        + shown.apply(block.get(0))
                        + "|"
                        + shown.apply(block.get(1).get(1))));
    return lines;
  }

  static String packed(String token) {
    return new String(StoredRecord.packedToken(token), ISO_8859_1);
  }

  static String packed(long millis) {
    return new String(ByteBuffer.allocate(8).putLong(millis).array(), 2, 6, ISO_8859_1);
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
            .replace("<packed token>", packed(TOKEN))
            .replace("<commitment>", Ids.commitment(SEED))
            .replace("<past>", packed(PAST))
            .replace("<future>", packed(FUTURE))
            .replace("<past as text>", Long.toString(PAST))
            .replace("<past in microseconds>", Long.toString(1_000 * PAST))
            .replace("<future as text>", Long.toString(FUTURE));
    return Buffer.buffer(text.getBytes(ISO_8859_1));
  }
}
