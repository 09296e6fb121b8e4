package dev.stockade.bench.vertx;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;

/** The HTTP side: reads an order, asks the inventory, answers. */
final class Routes extends VerticleBase {
  private static final DeliveryOptions LOCAL =
      new DeliveryOptions().setCodecName("order").setLocalOnly(true);
  private static final long REPEATED = -2;

  private final int port;

  Routes(int port) {
    this.port = port;
  }

  @Override
  public Future<?> start() {
    Router router = Router.router(vertx);
    router.route().handler(BodyHandler.create(false));
    router.post("/skip-locked").handler(http -> buy(http, SkipLocked.ADDRESS));
    router.post("/pooled").handler(http -> buy(http, Inventory.POOLED));
    router.post("/pipelined").handler(http -> buy(http, Inventory.PIPELINED));
    router.post("/batched").handler(http -> buy(http, Inventory.BATCHED));
    // The options that make Stockade's server faster, so that none of its lead comes from them.
    HttpServerOptions options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            .setStrictThreadMode(true)
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false);
    return vertx.createHttpServer(options).requestHandler(router).listen(port, "127.0.0.1");
  }

  private void buy(RoutingContext http, String address) {
    Order order = Order.read(http);
    vertx
        .eventBus()
        .<Long>request(address, order, LOCAL)
        .onSuccess(reply -> answer(http, order, reply.body()))
        .onFailure(http::fail);
  }

  private static void answer(RoutingContext http, Order order, long remaining) {
    JsonObject body =
        JsonObject.of(
            "id",
            order.id(),
            "token",
            order.token(),
            "buyer",
            order.buyer(),
            "status",
            "held",
            "remaining",
            remaining);
    http.response()
        .setStatusCode(remaining >= 0 ? 201 : remaining == REPEATED ? 200 : 409)
        .putHeader("content-type", "application/json")
        .end(body.toBuffer());
  }
}
