package dev.stockade.http;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.bus.Inventory;
import dev.stockade.fault.Deadline;
import dev.stockade.http.auth.Caller;
import dev.stockade.http.auth.Guard;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Problem;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.metrics.Metrics;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each request of one event loop through the same steps: key, admission, body, endpoint,
 * reply.
 */
final class Reception {
  private static final Logger log = LoggerFactory.getLogger(Reception.class);
  private static final CharSequence INSTANCE = HttpHeaders.createOptimized("Stockade-Instance");
  private static final long SLOW_CLIENT_CHECK_MILLIS = 100;

  private final HttpShared shared;
  private final Inventory inventory;
  private final Guard guard;
  private final Metrics.RouteMeters unrouted;
  // A little short, so that the answer has left when the timeout is up.
  private final Duration timeToAnswer;
  // Oldest first. One periodic look at these replaces a timer per request.
  private final Set<Visit> stillSending = new LinkedHashSet<>();
  private CharSequence instanceName = "";

  Reception(Vertx vertx, HttpShared shared, Inventory inventory) {
    this.shared = shared;
    this.inventory = inventory;
    guard = new Guard(shared.settings().keys(), shared.settings().anyHost());
    unrouted = shared.metrics().route("none");
    timeToAnswer = shared.settings().requestTimeout().multipliedBy(19).dividedBy(20);
    vertx.setPeriodic(SLOW_CLIENT_CHECK_MILLIS, id -> dropSlowClients());
  }

  void listeningAs(String name) {
    instanceName = HttpHeaders.createOptimized(name);
  }

  Handler<RoutingContext> handlerOf(Route route) {
    Metrics.RouteMeters meters = shared.metrics().route(route.operationId());
    return http -> new Visit(route, meters, http).begin();
  }

  /** Answers a request that matched no route. */
  void turnAway(HttpServerRequest request, Reply reply) {
    send(request.response().putHeader(INSTANCE, instanceName), reply);
    unrouted.answered(reply.status(), reply.code(), 0);
  }

  private void send(HttpServerResponse response, Reply reply) {
    if (response.ended() || response.closed()) {
      return;
    }
    if (response.headWritten()) {
      response.reset(); // A stream that broke off must not look complete.
      return;
    }
    if (shared.health().isStopping()) {
      // The client moves on between requests, and so never sends one into a closing connection.
      response.putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
    }
    reply.putHead(response).end(reply.body());
  }

  private void dropSlowClients() {
    stillSending.stream()
        .takeWhile(visit -> visit.deadline.remainingMillis() <= 0)
        .toList()
        .forEach(Visit::tooSlow);
  }

  private final class Visit {
    private final Route route;
    private final Metrics.RouteMeters meters;
    private final RoutingContext http;
    private final Deadline deadline = Deadline.in(timeToAnswer);
    private Caller caller = Caller.STRANGER;
    private @Nullable String admittedSale;
    private @Nullable Buffer body;
    private int received;
    private boolean answered;

    Visit(Route route, Metrics.RouteMeters meters, RoutingContext http) {
      this.route = route;
      this.meters = meters;
      this.http = http;
    }

    void begin() {
      HttpServerRequest request = http.request();
      request.response().putHeader(INSTANCE, instanceName);
      stillSending.add(this);
      request
          .handler(this::receive)
          .endHandler(end -> arrived())
          .exceptionHandler(cause -> brokenOff());
      try {
        caller = guard.check(request, route.permission());
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        refuseAbove(declared == null ? 0 : Long.parseLong(declared));
        admit();
      } catch (RuntimeException e) {
        fail(e);
      }
    }

    private void admit() {
      if (route.pool() != Pool.NONE) {
        String sale = requireNonNullElse(http.pathParam("sale"), "");
        if (!shared.admission().enter(sale)) {
          throw Problem.overloaded();
        }
        admittedSale = sale;
      }
    }

    private void refuseAbove(long size) {
      if (size > route.bodyLimit()) {
        throw Problem.tooLarge("The body must be at most " + route.bodyLimit() / 1024 + " KiB.");
      }
    }

    private void receive(Buffer chunk) {
      if (admittedSale == null) {
        return; // Already refused, or a route that reads no body.
      }
      try {
        refuseAbove(received + chunk.length());
        if (!shared.admission().receive(chunk.length(), received)) {
          throw Problem.overloaded();
        }
        received += chunk.length();
        body = body == null ? chunk : body.appendBuffer(chunk);
      } catch (Problem problem) {
        fail(problem);
      }
    }

    private void arrived() {
      stillSending.remove(this);
      if (answered) {
        return;
      }
      try {
        Exchange exchange =
            new Exchange(http, caller, body == null ? Buffer.buffer() : body, deadline, inventory);
        route.endpoint().answer(exchange).onComplete(this::finish, this::fail);
      } catch (RuntimeException e) {
        fail(e);
      }
    }

    private void brokenOff() {
      if (stillSending.remove(this)) {
        fail(new InvalidInputException("The body", "broke off"));
      }
    }

    private void tooSlow() {
      stillSending.remove(this);
      fail(
          new Problem(
              408, "request-timeout", "The body did not arrive in time. Nothing was done."));
      http.request().connection().close();
    }

    private void fail(Throwable cause) {
      finish(Problems.of(cause));
    }

    // A request keeps its place until here even if its client has left, since its work goes on.
    private void finish(Reply reply) {
      if (answered) {
        return;
      }
      answered = true;
      body = null;
      if (admittedSale != null) {
        shared.admission().leave(admittedSale, received);
        admittedSale = null;
      }
      send(http.response(), reply);
      meters.answered(reply.status(), reply.code(), System.nanoTime() - deadline.start());
      if (log.isDebugEnabled()) {
        log.debug(
            "{} answered {} {} in {} ms",
            route.operationId(),
            reply.status(),
            reply.code(),
            deadline.elapsedMillis());
      }
    }
  }
}
