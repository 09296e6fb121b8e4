package dev.stockade.bench.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Rung 10: no lock. One script checks and takes the stock, and recognises a repeated request. */
@RestController
class OneScript {
  private static final List<String> KEYS =
      List.of(Stock.KEY, "{s}purchases", "{s}buyers", "{s}expiry", "{s}events");
  private static final long REPEATED = -2;

  private final StringRedisTemplate redis;
  private final RedisScript<Long> purchase;

  OneScript(StringRedisTemplate redis) throws IOException {
    this.redis = redis;
    // Given the resource itself, Spring would check it for changes on every call.
    purchase =
        RedisScript.of(
            new ClassPathResource("one-purchase.lua").getContentAsString(UTF_8), Long.class);
  }

  @PostMapping("/lua")
  ResponseEntity<?> buy(@RequestBody Order order, @RequestHeader("Idempotency-Key") String key) {
    String token = UUID.randomUUID().toString();
    long remaining =
        redis.execute(
            purchase,
            KEYS,
            key,
            token,
            order.buyer(),
            order.sku(),
            Integer.toString(order.quantity()));
    int status = remaining >= 0 ? 201 : remaining == REPEATED ? 200 : 409;
    return ResponseEntity.status(status).body(Map.of("remaining", remaining));
  }
}
