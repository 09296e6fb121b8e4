package dev.stockade.http;

import static java.util.Objects.requireNonNull;

import dev.stockade.auth.Permission;
import dev.stockade.bus.InventoryClient;
import dev.stockade.config.HttpSettings;
import dev.stockade.fault.OutOfMemory;
import dev.stockade.http.feed.FeedRoutes;
import dev.stockade.http.join.JoinRoutes;
import dev.stockade.http.load.RequestRecorder;
import dev.stockade.http.lock.LockRoutes;
import dev.stockade.http.pages.PageRoutes;
import dev.stockade.http.purchase.PurchaseRoutes;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.http.sale.SaleRoutes;
import dev.stockade.http.socket.ConnectionLimiter;
import dev.stockade.http.socket.Sockets;
import dev.stockade.http.wait.WaitRoutes;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Serves one audience on one event loop: the shop its API, with health and metrics perhaps on a
 * port of their own, or the public its joins and its waiting page.
 */
public final class HttpVerticle extends VerticleBase {
  private final HttpShared shared;
  private final InventoryClient inventory;
  private final Audience audience;
  private final Port ownPort;
  private final Map<Port, HttpServer> servers = new EnumMap<>(Port.class);

  public HttpVerticle(HttpShared shared, InventoryClient inventory, Audience audience) {
    this.shared = shared;
    this.audience = audience;
    ownPort = audience == Audience.PUBLIC ? Port.PUBLIC : Port.MAIN;
    this.inventory = inventory;
  }

  /** The routes of the main port. The router tries them in order, so purchases come first. */
  static List<Route> routes(HttpShared shared, RequestRecorder recorder) {
    List<Route> routes = new ArrayList<>();
    routes.addAll(PurchaseRoutes.all(shared.admission(), recorder));
    routes.addAll(publicRoutes(shared));
    routes.addAll(SaleRoutes.all());
    routes.addAll(FeedRoutes.all());
    routes.addAll(LockRoutes.all(shared.locks()));
    routes.addAll(CallerRoutes.all());
    routes.addAll(PageRoutes.all());
    if (shared.settings().managementPort() == null) {
      routes.addAll(shared.healthRoutes().all(Permission.METRICS));
    }
    return routes;
  }

  private static List<Route> publicRoutes(HttpShared shared) {
    List<Route> routes = new ArrayList<>(WaitRoutes.all());
    routes.addAll(JoinRoutes.all(shared.passes(), shared.publicSales()));
    return routes;
  }

  @Override
  public Future<?> start() {
    RequestRecorder recorder = new RequestRecorder(shared.metrics(), shared.pacer());
    RequestPipeline pipeline = new RequestPipeline(context, shared, inventory, recorder, audience);
    if (audience == Audience.PUBLIC) {
      return listen(Port.PUBLIC, pipeline, publicRoutes(shared));
    }
    return listen(Port.MAIN, pipeline, routes(shared, recorder))
        .onSuccess(up -> pipeline.listeningOn(port()))
        .compose(up -> listenForManagement(pipeline));
  }

  public int port() {
    return portOf(ownPort);
  }

  /** The port of health and metrics, which is the main one unless they have their own. */
  public int managementPort() {
    return portOf(Port.MANAGEMENT);
  }

  /** Takes no more connections, and completes when the requests in flight have been answered. */
  public Future<?> drain(Duration patience) {
    return requireNonNull(servers.get(ownPort)).shutdown(patience);
  }

  private int portOf(Port port) {
    return requireNonNull(servers.getOrDefault(port, servers.get(ownPort))).actualPort();
  }

  private Future<?> listenForManagement(RequestPipeline pipeline) {
    return shared.settings().managementPort() == null
        ? Future.succeededFuture()
        : listen(Port.MANAGEMENT, pipeline, shared.healthRoutes().all(Permission.NONE));
  }

  private Future<HttpServer> listen(Port port, RequestPipeline pipeline, List<Route> routes) {
    HttpSettings settings = shared.settings();
    ConnectionLimiter connections =
        new ConnectionLimiter(
            port.word(), port.limits(settings), port.options(settings), shared.metrics());
    HttpServer server =
        connections
            .newServer(vertx, pipeline.inFrontOf(Routers.of(vertx, routes, pipeline, connections)))
            .invalidRequestHandler(
                request -> {
                  pipeline.reject(request, malformed(port, request.decoderResult().cause()));
                  request.connection().close();
                });
    servers.put(port, server);
    return Sockets.listen(vertx, server, settings.host(), port.number(settings));
  }

  private static Reply malformed(Port port, Throwable cause) {
    OutOfMemory.exitIfItCaused(cause);
    if (cause instanceof TooLongHttpLineException) {
      return Problems.reply(
          414, "too-large", "The URL must be under " + port.mostRequestLine / 1024 + " KiB.");
    }
    if (cause instanceof TooLongHttpHeaderException) {
      return Problems.reply(
          431,
          "too-large",
          "The headers must be at most " + Port.MOST_HEADERS / 1024 + " KiB in all.");
    }
    return Problems.reply(400, "invalid-request", "The request is not valid HTTP.");
  }
}
