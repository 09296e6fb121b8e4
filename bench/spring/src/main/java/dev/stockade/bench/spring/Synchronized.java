package dev.stockade.bench.spring;

import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Rung 2: a monitor, which knows nothing of the other instance. */
@RestController
record Synchronized(Stock stock) {
  @PostMapping("/synchronized")
  synchronized ResponseEntity<?> buy(@RequestBody Order order) {
    return stock.take(order);
  }
}
