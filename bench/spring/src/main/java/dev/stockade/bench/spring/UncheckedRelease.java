package dev.stockade.bench.spring;

import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Rung 5: SET NX PX, released by a DEL that does not ask whose lock it is. */
@RestController
record UncheckedRelease(Stock stock, StringRedisTemplate redis, Lease lease) {
  @PostMapping("/unchecked-release")
  ResponseEntity<?> buy(@RequestBody Order order) throws InterruptedException {
    lease.acquire(
        () -> redis.opsForValue().setIfAbsent(order.lockKey(), "locked", lease.duration()));
    try {
      return stock.take(order);
    } finally {
      redis.delete(order.lockKey());
    }
  }
}
