package dev.stockade.bench.neighbours;

import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Unchecked;
import dev.stockade.bench.lab.Wire;
import java.util.List;
import java.util.UUID;

/** An instance with little memory, and the costly things that the neighbours ask it for. */
record Neighbourhood(StockadeSeller stockade, Sale largeCarts, Sale manyItems) {
  static final String HEAP = "350m";

  private static final int CARTS = 3_000;
  private static final int LINES = 100;
  private static final int ITEMS = 10_000;
  private static final int DAY_IN_SECONDS = 86_400;

  static Neighbourhood start(Lab lab, Build build) {
    Service service =
        Service.stockade(lab, build.with("-Xmx" + HEAP), RedisServer.start(lab).port(), 0);
    Neighbourhood place =
        new Neighbourhood(new StockadeSeller(service), Sale.endless(LINES), Sale.endless(ITEMS));
    place.stockade.open(place.manyItems);
    place.stockade.open(place.largeCarts, DAY_IN_SECONDS);
    List<String> cart = place.largeCarts.skus();
    new Arrivals(service, 4, Double.POSITIVE_INFINITY)
        .send(CARTS, number -> Request.purchase(place.largeCarts, cart))
        .expectOnly(201);
    place.takeTheLock();
    return place;
  }

  Service service() {
    return stockade.service();
  }

  static Request acquire(int waitMillis) {
    return Request.post(
        "/v1/locks/taken/acquire",
        "{\"token\":\"%s\",\"ttlMillis\":3600000,\"waitMillis\":%d}"
            .formatted(UUID.randomUUID(), waitMillis));
  }

  private void takeTheLock() {
    try (Wire wire = Unchecked.get(() -> Wire.to(service()))) {
      int status = Unchecked.get(() -> wire.statusOf(acquire(0)));
      if (status != 200) {
        throw new IllegalStateException("A free lock was answered with " + status);
      }
    }
  }
}
