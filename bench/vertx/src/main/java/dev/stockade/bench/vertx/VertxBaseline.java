package dev.stockade.bench.vertx;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;

/**
 * Routes that take Stockade's purchase request. On Redis, {@code /pooled} makes one script call per
 * request, {@code /pipelined} the same on one connection, and {@code /batched} many purchases per
 * call. On PostgreSQL there is {@code /skip-locked}.
 */
public final class VertxBaseline {
  private VertxBaseline() {}

  /**
   * Takes the HTTP port, and then PostgreSQL's URL, or Redis's port and the replicas to wait for.
   */
  public static void main(String[] args) {
    // The transport that Stockade uses, so that none of its lead comes from that.
    Vertx vertx = Vertx.vertx(new VertxOptions().setPreferNativeTransport(true));
    vertx.eventBus().registerDefaultCodec(Order.class, new Order.ByReference());
    vertx
        .deployVerticle(
            args[1].startsWith("postgresql:")
                ? new SkipLocked(args[1])
                : new Inventory(Integer.parseInt(args[1]), Integer.parseInt(args[2])))
        .await();
    vertx.deployVerticle(new Routes(Integer.parseInt(args[0]))).await();
  }
}
