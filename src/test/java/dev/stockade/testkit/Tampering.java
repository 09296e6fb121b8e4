package dev.stockade.testkit;

import java.util.List;

/** Changes a sale behind the service's back. */
public record Tampering(RedisServer redis, String sale) {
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

  /** For a sale on {@link RedisServer#shared}. */
  public Tampering(String sale) {
    this(RedisServer.shared(), sale);
  }

  public String key(String name) {
    return "stockade:{" + sale + "}:" + name;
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

  /** Gives a queue's latest draw another seed. Past events keep the old commitment. */
  public void replaceSeed(String seed, String commitment) {
    redis.call("eval", REPLACE_SEED, 1, key("sale"), seed, commitment);
  }

  /** Takes the events of the latest call out of the feed, and leaves all else as it is. */
  public void dropLatestEvents() {
    redis.call("eval", DROP_LAST_BLOCK, 2, key("sale"), key("events"));
  }

  /** An item is named by its position in the sale, from 1. */
  public void setCounter(int item, String counter, long units) {
    int index = List.of("available", "held", "sold").indexOf(counter);
    redis.call("eval", OVERWRITE_COUNTER, 1, key("stock"), item, index, units);
  }
}
