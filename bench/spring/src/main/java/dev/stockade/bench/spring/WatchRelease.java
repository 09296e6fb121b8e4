package dev.stockade.bench.spring;

import java.util.List;
import java.util.UUID;
import org.springframework.data.redis.core.RedisOperations;
import org.springframework.data.redis.core.SessionCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Rung 7: WATCH and MULTI make the check and the delete one step. */
@RestController
record WatchRelease(Stock stock, StringRedisTemplate redis, Lease lease) {
  @PostMapping("/watch-release")
  ResponseEntity<?> buy(@RequestBody Order order) throws InterruptedException {
    String token = UUID.randomUUID().toString();
    lease.acquire(() -> redis.opsForValue().setIfAbsent(order.lockKey(), token, lease.duration()));
    try {
      return stock.take(order);
    } finally {
      release(order.lockKey(), token);
    }
  }

  private void release(String key, String token) {
    // Within a session, the template stays on one connection.
    redis.execute(
        new SessionCallback<List<Object>>() {
          @Override
          public <K, V> List<Object> execute(RedisOperations<K, V> session) {
            redis.watch(key);
            if (!token.equals(redis.opsForValue().get(key))) {
              redis.unwatch();
              return List.of();
            }
            redis.multi();
            redis.delete(key);
            return redis.exec();
          }
        });
  }
}
