package dev.stockade.bench.spring;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Rung 4: the lock holds its own deadline, and GETSET takes over one that has passed. */
@RestController
record SetnxGetset(Stock stock, StringRedisTemplate redis, Lease lease) {
  @PostMapping("/setnx-getset")
  ResponseEntity<?> buy(@RequestBody Order order) throws InterruptedException {
    AtomicLong deadline = new AtomicLong();
    lease.acquire(
        () -> {
          deadline.set(System.currentTimeMillis() + lease.duration().toMillis());
          return tryLock(order.lockKey(), deadline.toString());
        });
    try {
      return stock.take(order);
    } finally {
      if (System.currentTimeMillis() < deadline.get()) {
        redis.delete(order.lockKey());
      }
    }
  }

  private boolean tryLock(String key, String deadline) {
    if (Objects.equals(redis.opsForValue().setIfAbsent(key, deadline), true)) {
      return true;
    }
    String theirs = redis.opsForValue().get(key);
    return theirs != null
        && Long.parseLong(theirs) < System.currentTimeMillis()
        && theirs.equals(redis.opsForValue().getAndSet(key, deadline));
  }
}
