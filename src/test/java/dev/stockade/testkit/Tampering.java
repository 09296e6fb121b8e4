package dev.stockade.testkit;

import java.util.List;

/** Changes a sale behind the service's back. */
public record Tampering(RedisServer redis, String sale) {
  // A record is a token of 22 bytes, a counted string, a status, then createdAt, updatedAt and
  // expiresAt in six bytes each.
  private static final String BACKDATE =
      """
      for id in ARGV[1]:gmatch('%S+') do
        local record = redis.call('HGET', KEYS[1], id)
        local at = 26 + struct.unpack('>I2', record, 23)
        redis.call('HSET', KEYS[1], id,
          record:sub(1, at + 11) .. record:sub(at, at + 5) .. record:sub(at + 18))
      end
      """;
  private static final String OVERWRITE_COUNTER =
      """
      local item, at = redis.call('HGET', KEYS[1], ARGV[1]), 6 * ARGV[2]
      redis.call('HSET', KEYS[1], ARGV[1], item:sub(1, at) .. struct.pack('>I6', ARGV[3]) .. item:sub(at + 7))
      """;
  private static final String REPLACE_SEED =
      """
      local rules = redis.call('HGET', KEYS[1], 'rules'):gsub(ARGV[2], ARGV[3])
      redis.call('HSET', KEYS[1], 'seed', ARGV[1], 'rules', rules)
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
    redis.call("eval", BACKDATE, 1, key("purchases"), String.join(" ", purchases));
  }

  /** Tells the sweeper that these holds are due. */
  public void announce(List<String> purchases) {
    redis.call("zadd", key("deadlines"), 0, "\0".repeat(6) + String.join("", purchases));
  }

  /** Gives a queue another seed. Past events keep the old commitment. */
  public void replaceSeed(String seed, String oldCommitment, String commitment) {
    redis.call("eval", REPLACE_SEED, 1, key("sale"), seed, oldCommitment, commitment);
  }

  public void setCounter(String sku, String counter, long units) {
    int position = List.of("available", "held", "sold").indexOf(counter);
    redis.call("eval", OVERWRITE_COUNTER, 1, key("items"), sku, position, units);
  }
}
