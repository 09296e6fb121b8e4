package dev.stockade.bench.spring;

import java.util.UUID;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Rung 6: the release checks the holder's token, but in one command and deletes in another. */
@RestController
record CheckedRelease(Stock stock, StringRedisTemplate redis, Lease lease) {
  @PostMapping("/checked-release")
  ResponseEntity<?> buy(@RequestBody Order order) throws InterruptedException {
    String token = UUID.randomUUID().toString();
    lease.acquire(() -> redis.opsForValue().setIfAbsent(order.lockKey(), token, lease.duration()));
    try {
      return stock.take(order);
    } finally {
      if (token.equals(redis.opsForValue().get(order.lockKey()))) {
        redis.delete(order.lockKey());
      }
    }
  }
}
