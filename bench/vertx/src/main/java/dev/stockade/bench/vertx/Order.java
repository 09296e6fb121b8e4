package dev.stockade.bench.vertx;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.MessageCodec;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.RoutingContext;
import java.util.UUID;

/** One purchase of one line. Its id is the request's idempotency key. */
record Order(String id, String token, String buyer, String sku, int quantity) {
  static Order read(RoutingContext http) {
    JsonObject body = http.body().asJsonObject();
    JsonObject line = body.getJsonArray("items").getJsonObject(0);
    return new Order(
        http.request().getHeader("Idempotency-Key"),
        UUID.randomUUID().toString(),
        body.getString("buyer"),
        line.getString("sku"),
        line.getInteger("quantity"));
  }

  /** Carries an order over the local event bus without copying it. */
  static final class ByReference implements MessageCodec<Order, Order> {
    @Override
    public Order transform(Order order) {
      return order;
    }

    @Override
    public void encodeToWire(Buffer buffer, Order order) {
      throw new UnsupportedOperationException("Orders stay in the process");
    }

    @Override
    public Order decodeFromWire(int position, Buffer buffer) {
      throw new UnsupportedOperationException("Orders stay in the process");
    }

    @Override
    public String name() {
      return "order";
    }

    @Override
    public byte systemCodecID() {
      return -1;
    }
  }
}
