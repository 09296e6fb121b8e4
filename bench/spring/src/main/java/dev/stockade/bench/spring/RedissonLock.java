package dev.stockade.bench.spring;

import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Rung 9: Redisson's RLock, whose watchdog renews the lease while the process runs. */
@RestController
record RedissonLock(Stock stock, RedissonClient redisson) {
  @PostMapping("/redisson")
  ResponseEntity<?> buy(@RequestBody Order order) {
    RLock lock = redisson.getLock(order.lockKey());
    lock.lock();
    try {
      return stock.take(order);
    } finally {
      lock.unlock();
    }
  }
}
