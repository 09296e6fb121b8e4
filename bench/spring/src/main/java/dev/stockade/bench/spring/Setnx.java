package dev.stockade.bench.spring;

import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Rung 3: a lock in Redis that never expires. */
@RestController
record Setnx(Stock stock, StringRedisTemplate redis, Lease lease) {
  @PostMapping("/setnx")
  ResponseEntity<?> buy(@RequestBody Order order) throws InterruptedException {
    lease.acquire(() -> redis.opsForValue().setIfAbsent(order.lockKey(), "locked"));
    try {
      return stock.take(order);
    } finally {
      redis.delete(order.lockKey());
    }
  }
}
