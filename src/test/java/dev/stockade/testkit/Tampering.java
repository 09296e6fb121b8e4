package dev.stockade.testkit;

import dev.stockade.store.Keys;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;

/** Changes a sale behind the service's back. */
public record Tampering(RedisServer redis, String prefix, String sale) {
  // A record begins with its status, then updatedAt, heldAt and its deadline in six bytes each.
  private static final String BACKDATE =
      """
      for id in ARGV[1]:gmatch('%S+') do
        local record = redis.call('HGET', KEYS[1], id)
        local createdAt = select(5, struct.unpack('>I2c0Bc0I2c0I2c0c6', record, 20))
        redis.call('HSET', KEYS[1], id, record:sub(1, 13) .. createdAt .. record:sub(20))
      end
      """;
  private static final String OVERWRITE_COUNTER =
      """
      local field = struct.pack('>I2', ARGV[1])
      local item, at = redis.call('HGET', KEYS[1], field), 2 + 6 * ARGV[2]
      redis.call('HSET', KEYS[1], field, item:sub(1, at) .. struct.pack('>I6', ARGV[3]) .. item:sub(at + 7))
      """;
  private static final String REPLACE_SEED =
      """
      local seeds = redis.call('HGET', KEYS[1], 'seeds')
      redis.call('HSET', KEYS[1], 'seeds', seeds:sub(1, -33) .. ARGV[1], 'commitment', ARGV[2], 'setup', ARGV[1])
      """;
  // The time settles what instances have acknowledged, so that the sale does not pause itself.
  private static final String DROP_LAST_BLOCK =
      """
      local last, before = unpack(redis.call('XREVRANGE', KEYS[2], '+', '-', 'COUNT', 2))
      local blocks = redis.call('XRANGE', KEYS[2], '-', before[1])
      redis.call('DEL', KEYS[2])
      for _, block in ipairs(blocks) do redis.call('XADD', KEYS[2], block[1], unpack(block[2])) end
      redis.call('HSET', KEYS[1], 'seq', before[1]:match('^%d+'), 'mark', before[1], 'settledAt', last[1]:match('%d+$'))
      """;

  private static final String RESTORE =
      """
      local mark = redis.call('HGET', KEYS[1], 'mark')
      for _, key in ipairs(KEYS) do redis.call('RENAME', 'saved:' .. key, key) end
      redis.call('HSET', KEYS[1], 'settledAt', mark:match('%d+$'))
      """;
  private static final String SWAP_IDS =
      """
      local blocks = redis.call('XRANGE', KEYS[1], '-', '+')
      local function pattern(id) return (id:gsub('%p', '%%%0')) end
      redis.call('DEL', KEYS[1])
      for _, block in ipairs(blocks) do
        local events = block[2][2]
        if tonumber(block[1]:match('^%d+')) >= tonumber(ARGV[1]) then
          events = events:gsub(pattern(ARGV[2]), '<swapped>'):gsub(pattern(ARGV[3]), ARGV[2]):gsub('<swapped>', ARGV[3])
        end
        redis.call('XADD', KEYS[1], block[1], 'e', events)
      end
      """;

  /** For a sale on {@link RedisServer#shared}. */
  public Tampering(String sale) {
    this(RedisServer.shared(), sale);
  }

  public Tampering(RedisServer redis, String sale) {
    this(redis, "stockade", sale);
  }

  public String key(String name) {
    return prefix + ":{" + sale + "}:" + name;
  }

  /**
   * Moves the deadlines of holds back to their creation. The sweeper is not told, so they stay as
   * any hold is between its deadline and the next sweep.
   */
  public void makeOverdue(List<String> purchases) {
    redis.call("eval", BACKDATE, 1, key("records"), String.join(" ", purchases));
  }

  /** Tells the sweeper that these holds are due. */
  public void announce(List<String> purchases) {
    redis.call("zadd", key("deadlines"), 0, "\0".repeat(6) + String.join("", purchases));
  }

  /**
   * The fields of all the sale's keys that are left, as {@code key field}. Only for a deleted sale.
   */
  public List<String> remains() {
    return redis.call("keys", key("*")).stream()
        .map(Response::toString)
        .flatMap(
            key ->
                redis.call("hkeys", key).stream()
                    .map(field -> key.substring(key("").length()) + " " + field))
        .toList();
  }

  /** Gives a queue's latest draw another seed. Past events keep the old commitment. */
  public void replaceSeed(String seed, String commitment) {
    redis.call("eval", REPLACE_SEED, 1, key("sale"), seed, commitment);
  }

  /** Takes the events of the latest call out of the feed, and leaves all else as it is. */
  public void dropLatestEvents() {
    redis.call("eval", DROP_LAST_BLOCK, 2, key("sale"), key("events"));
  }

  /**
   * Keeps the sale as it is now. Running the result takes it back there, as a failover does with
   * changes that were never acknowledged.
   */
  public Runnable savePoint() {
    List<String> keys = new Keys(prefix).ofSale(sale);
    keys.forEach(key -> redis.call("copy", key, "saved:" + key));
    return () -> {
      List<Object> arguments = new ArrayList<>(List.of(RESTORE, keys.size()));
      arguments.addAll(keys);
      redis.call("eval", arguments.toArray());
    };
  }

  /** From a seq on, gives each of two purchases the other's events. */
  public void swapInEvents(long fromSeq, String id, String other) {
    redis.call("eval", SWAP_IDS, 1, key("events"), fromSeq, id, other);
  }

  /** An item is named by its position in the sale, from 1. */
  public void setCounter(int item, String counter, long units) {
    int index = List.of("available", "held", "sold").indexOf(counter);
    redis.call("eval", OVERWRITE_COUNTER, 1, key("stock"), item, index, units);
  }
}
