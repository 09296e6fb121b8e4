package dev.stockade.bench.spring;

import java.util.List;
import java.util.UUID;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Rung 8: a script makes the check and the delete one step. */
@RestController
record LuaRelease(Stock stock, StringRedisTemplate redis, Lease lease) {
  private static final RedisScript<Long> RELEASE =
      RedisScript.of(
          "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0",
          Long.class);

  @PostMapping("/lua-release")
  ResponseEntity<?> buy(@RequestBody Order order) throws InterruptedException {
    String token = UUID.randomUUID().toString();
    lease.acquire(() -> redis.opsForValue().setIfAbsent(order.lockKey(), token, lease.duration()));
    try {
      return stock.take(order);
    } finally {
      redis.execute(RELEASE, List.of(order.lockKey()), token);
    }
  }
}
