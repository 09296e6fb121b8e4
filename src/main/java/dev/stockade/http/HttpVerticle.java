package dev.stockade.http;

import static java.util.Objects.requireNonNull;

import dev.stockade.auth.Permission;
import dev.stockade.bus.InventoryClient;
import dev.stockade.config.HttpSettings;
import dev.stockade.fault.OutOfMemory;
import dev.stockade.http.feed.FeedRoutes;
import dev.stockade.http.load.RequestRecorder;
import dev.stockade.http.lock.LockRoutes;
import dev.stockade.http.pages.PageRoutes;
import dev.stockade.http.purchase.PurchaseRoutes;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.http.sale.SaleRoutes;
import dev.stockade.http.socket.Sockets;
import dev.stockade.http.wait.WaitRoutes;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Serves one audience on one event loop: the shop its API, with health and metrics perhaps on a
 * port of their own, or the public its waiting page.
 */
public final class HttpVerticle extends VerticleBase {
  private static final int MOST_REQUEST_LINE = 32 * 1024;
  private static final int MOST_HEADERS = 8 * 1024;
  // Left alone, the kernel holds megabytes for each reader who stalls, and takes more from us so
  // seldom that a slow reader looks like one.
  private static final int SEND_BUFFER = 256 * 1024;

  private enum Port {
    MAIN(-1),
    MANAGEMENT(-2);

    /** Servers that ask for the same negative port share one free port. */
    private final int anyFree;

    Port(int anyFree) {
      this.anyFree = anyFree;
    }
  }

  private final HttpShared shared;
  private final InventoryClient inventory;
  private final Audience audience;
  private final Map<Port, HttpServer> servers = new EnumMap<>(Port.class);

  public HttpVerticle(HttpShared shared, InventoryClient inventory, Audience audience) {
    this.shared = shared;
    this.audience = audience;
    this.inventory = inventory;
  }

  /** The routes of the main port. The router tries them in order, so purchases come first. */
  static List<Route> routes(HttpShared shared, RequestRecorder recorder) {
    List<Route> routes = new ArrayList<>();
    routes.addAll(PurchaseRoutes.all(shared.admission(), recorder));
    routes.addAll(WaitRoutes.all());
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

  static List<Route> publicRoutes() {
    return WaitRoutes.all();
  }

  @Override
  public Future<?> start() {
    HttpSettings settings = shared.settings();
    RequestRecorder recorder = new RequestRecorder(shared.metrics(), shared.pacer());
    RequestPipeline pipeline = new RequestPipeline(context, shared, inventory, recorder, audience);
    if (audience == Audience.PUBLIC) {
      return listen(Port.MAIN, requireNonNull(settings.publicPort()), pipeline, publicRoutes());
    }
    return listen(Port.MAIN, settings.port(), pipeline, routes(shared, recorder))
        .onSuccess(up -> pipeline.listeningOn(port()))
        .compose(up -> listenForManagement(pipeline));
  }

  public int port() {
    return portOf(Port.MAIN);
  }

  /** The port of health and metrics, which is the main one unless they have their own. */
  public int managementPort() {
    return portOf(Port.MANAGEMENT);
  }

  /** Takes no more connections, and completes when the requests in flight have been answered. */
  public Future<?> drain(Duration patience) {
    return requireNonNull(servers.get(Port.MAIN)).shutdown(patience);
  }

  private int portOf(Port port) {
    return requireNonNull(servers.getOrDefault(port, servers.get(Port.MAIN))).actualPort();
  }

  private Future<?> listenForManagement(RequestPipeline pipeline) {
    Integer number = shared.settings().managementPort();
    return number == null
        ? Future.succeededFuture()
        : listen(Port.MANAGEMENT, number, pipeline, shared.healthRoutes().all(Permission.NONE));
  }

  private Future<HttpServer> listen(
      Port port, int number, RequestPipeline pipeline, List<Route> routes) {
    Router router = Router.router(vertx);
    for (Route route : routes) {
      io.vertx.ext.web.Route matcher = router.route(route.path());
      route.methods().forEach(matcher::method);
      matcher.handler(pipeline.handlerOf(route));
    }
    refuseOtherMethods(router, pipeline, routes);
    router.errorHandler(
        400,
        http ->
            pipeline.reject(
                http.request(),
                Problems.reply(
                    400, "invalid-request", "The URL or the Host header is malformed.")));
    router.errorHandler(
        404,
        http ->
            pipeline.reject(
                http.request(),
                Problems.reply(404, "not-found", "There is no such route. See /docs.")));

    HttpServerOptions options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            .setStrictThreadMode(true)
            .setHandle100ContinueAutomatically(true)
            .setMaxInitialLineLength(MOST_REQUEST_LINE)
            .setMaxHeaderSize(MOST_HEADERS)
            .setSendBufferSize(SEND_BUFFER)
            .setAcceptBacklog(8_192)
            .setIdleTimeout((int) shared.settings().idleTimeout().toSeconds())
            // They would add a handler to every connection, and no route speaks WebSocket.
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false);
    HttpServer server =
        vertx
            .createHttpServer(options)
            .requestHandler(pipeline.inFrontOf(router))
            .invalidRequestHandler(request -> refuseMalformed(pipeline, request))
            // Whatever else goes wrong with a connection is its client's problem.
            .connectionHandler(
                connection -> connection.exceptionHandler(OutOfMemory::exitIfItCaused))
            .exceptionHandler(OutOfMemory::exitIfItCaused);
    servers.put(port, server);
    return Sockets.listen(
        vertx, server, shared.settings().host(), number == 0 ? port.anyFree : number);
  }

  // The router's own 405 does not tell an error handler what belongs in Allow.
  private static void refuseOtherMethods(
      Router router, RequestPipeline pipeline, List<Route> routes) {
    Map<String, String> allowed = new LinkedHashMap<>();
    for (Route route : routes) {
      route
          .methods()
          .forEach(method -> allowed.merge(route.path(), method.name(), (a, b) -> a + ", " + b));
    }
    allowed.forEach(
        (path, methods) ->
            router
                .route(path)
                .handler(http -> pipeline.reject(http.request(), notAllowed(methods))));
  }

  private static Reply notAllowed(String methods) {
    return Problems.reply(405, "method-not-allowed", "The route takes " + methods + ". See /docs.")
        .with("Allow", methods);
  }

  private static void refuseMalformed(RequestPipeline pipeline, HttpServerRequest request) {
    pipeline.reject(request, malformed(request.decoderResult().cause()));
    request.connection().close();
  }

  private static Reply malformed(Throwable cause) {
    OutOfMemory.exitIfItCaused(cause);
    if (cause instanceof TooLongHttpLineException) {
      return Problems.reply(
          414, "too-large", "The URL must be under " + MOST_REQUEST_LINE / 1024 + " KiB.");
    }
    if (cause instanceof TooLongHttpHeaderException) {
      return Problems.reply(
          431, "too-large", "The headers must be at most " + MOST_HEADERS / 1024 + " KiB in all.");
    }
    return Problems.reply(400, "invalid-request", "The request is not valid HTTP.");
  }
}
