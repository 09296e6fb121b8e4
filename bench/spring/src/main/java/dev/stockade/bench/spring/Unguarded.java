package dev.stockade.bench.spring;

import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Rung 1: no guard at all. */
@RestController
record Unguarded(Stock stock) {
  @PostMapping("/unguarded")
  ResponseEntity<?> buy(@RequestBody Order order) {
    return stock.take(order);
  }
}
