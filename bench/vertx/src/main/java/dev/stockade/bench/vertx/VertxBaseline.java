package dev.stockade.bench.vertx;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;

/**
 * Four routes that take Stockade's purchase request: {@code /pooled} makes one script call per
 * request, {@code /pipelined} the same on one connection, {@code /batched} many purchases per call,
 * and {@code /ceiling} only reads and answers.
 */
public final class VertxBaseline {
  private VertxBaseline() {}

  /** Takes the HTTP port, the Redis port, and the number of replicas to wait for. */
  public static void main(String[] args) {
    // The transport that Stockade uses, so that none of its lead comes from that.
    Vertx vertx = Vertx.vertx(new VertxOptions().setPreferNativeTransport(true));
    vertx.eventBus().registerDefaultCodec(Order.class, new Order.ByReference());
    vertx
        .deployVerticle(new Inventory(Integer.parseInt(args[1]), Integer.parseInt(args[2])))
        .await();
    vertx.deployVerticle(new Routes(Integer.parseInt(args[0]))).await();
  }
}
