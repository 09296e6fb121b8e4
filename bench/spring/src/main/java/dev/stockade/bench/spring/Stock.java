package dev.stockade.bench.spring;

import java.util.Map;
import org.springframework.data.redis.core.HashOperations;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** The critical section that the locks guard: read the stock, decide, write it back. */
@Component
class Stock {
  static final String KEY = "{s}stock";

  private final HashOperations<String, String, String> hashes;

  Stock(StringRedisTemplate redis) {
    hashes = redis.opsForHash();
  }

  ResponseEntity<?> take(Order order) {
    String available = hashes.get(KEY, order.sku());
    long remaining = (available == null ? 0 : Long.parseLong(available)) - order.quantity();
    if (remaining >= 0) {
      hashes.put(KEY, order.sku(), Long.toString(remaining));
    }
    return ResponseEntity.status(remaining < 0 ? 409 : 201).body(Map.of("remaining", remaining));
  }
}
