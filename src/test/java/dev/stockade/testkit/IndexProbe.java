package dev.stockade.testkit;

import io.vertx.redis.client.Response;
import java.util.List;

/** Watches a sale's index, and holds it back. */
public record IndexProbe(RedisServer redis, String sale) {
  private static final String EMPTY =
      "redis.call('DEL', KEYS[1]) redis.call('HSET', KEYS[1], '', '', 'holder', 'test', 'lease', 9e15)";
  private static final String BUCKETS =
      """
      local function hex(bytes) return (bytes:gsub('.', function(c) return string.format('%02x', c:byte()) end)) end
      local all, buckets = redis.call('HGETALL', KEYS[1]), {}
      for i = 1, #all, 2 do
        if #all[i] == 4 then buckets[#buckets + 1] = hex(all[i]) .. ' ' .. hex(all[i + 1]) end
      end
      return buckets
      """;

  public String key() {
    return new Tampering(redis, sale).key("index");
  }

  /** Takes the lease for good, as if another instance were at work. */
  public void holdBack() {
    redis.call("hset", key(), "holder", "test", "lease", "9e15");
  }

  /** Leaves it as a migration does, and holds it back. */
  public void empty() {
    redis.call("eval", EMPTY, 1, key());
  }

  public void release() {
    redis.call("hdel", key(), "holder", "lease");
  }

  /** Releases it, and waits until it has every event. */
  public void catchUp() {
    release();
    Wait.until("the index has caught up", () -> lag() == 0);
  }

  public long lag() {
    Response through = redis.call("hget", key(), "through");
    return redis.call("hget", new Tampering(redis, sale).key("sale"), "seq").toLong()
        - (through == null ? 0 : through.toLong());
  }

  /** Each bucket's name and entries, in hex. */
  public List<String> buckets() {
    return redis.call("eval", BUCKETS, 1, key()).stream().map(Response::toString).sorted().toList();
  }
}
