package dev.stockade.http;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.auth.Caller;
import dev.stockade.auth.Guard;
import dev.stockade.bus.InventoryClient;
import dev.stockade.config.HttpSettings;
import dev.stockade.fault.Deadline;
import dev.stockade.fault.OutOfMemory;
import dev.stockade.http.load.HeavyReads;
import dev.stockade.http.load.Outbox;
import dev.stockade.http.load.Places;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Incoming;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Problem;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.http.socket.Sockets;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.metrics.Metrics;
import io.vertx.core.Completable;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each request of one event loop through the same steps: key, admission, body, endpoint,
 * reply.
 */
final class Reception {
  private static final Logger log = LoggerFactory.getLogger(Reception.class);
  // One periodic look at everything that waits replaces a timer per request.
  private static final long REVIEW_MILLIS = 100;

  private final HttpShared shared;
  private final InventoryClient inventory;
  private final Guard guard;
  private final Outbox outbox;
  private final Replies replies;
  private final HeavyReads heavyReads;
  private final Metrics.RouteMeters unrouted;
  // A little short, so that the answer has left when the timeout is up.
  private final Duration timeToAnswer;
  // Nearly every body comes with its head, so nearly every visit leaves this list as its last.
  private final List<Visit> perhapsStillSending = new ArrayList<>();
  private final boolean logsEveryRequest = log.isDebugEnabled();
  private long quickestOrdinary = Long.MAX_VALUE;

  Reception(Context context, HttpShared shared, InventoryClient inventory, Audience audience) {
    HttpSettings settings = shared.settings();
    this.shared = shared;
    this.inventory = inventory;
    guard = new Guard(settings.keys(), settings.anyHost());
    outbox = new Outbox(context.owner(), shared.unsent(), settings.stallTimeout());
    replies = new Replies(shared, outbox, audience);
    heavyReads = new HeavyReads(context, shared.pacer(), outbox);
    unrouted = shared.metrics().route("none");
    timeToAnswer = settings.requestTimeout().multipliedBy(19).dividedBy(20);
    context.owner().setPeriodic(REVIEW_MILLIS, id -> review());
  }

  void listeningOn(int apiPort) {
    replies.listeningOn(apiPort);
  }

  /** Lets a request through to the router once its client has read the answers before it. */
  Handler<HttpServerRequest> inFrontOf(Handler<HttpServerRequest> router) {
    return request -> outbox.whenCaughtUp(request, router);
  }

  Handler<Incoming> handlerOf(Route route) {
    Metrics.RouteMeters meters = shared.metrics().route(route.operationId());
    return http -> new Visit(route, meters, http).begin();
  }

  /** Answers a request that matched no route. */
  void turnAway(HttpServerRequest request, Reply reply) {
    replies.send(request, reply).onFailure(cause -> giveUp(request, cause));
    unrouted.answered(reply.status(), reply.code(), 0);
  }

  private void review() {
    perhapsStillSending.removeIf(visit -> !visit.stillSending);
    perhapsStillSending.stream()
        .takeWhile(visit -> visit.deadline.remainingMillis() <= 0)
        .toList()
        .forEach(Visit::tooSlow);
    if (quickestOrdinary != Long.MAX_VALUE) {
      shared.pacer().served(quickestOrdinary);
      quickestOrdinary = Long.MAX_VALUE;
    }
    outbox.review();
    heavyReads.review();
  }

  /** The client must not be left waiting for the rest of an answer that will never come. */
  private static void giveUp(HttpServerRequest request, Throwable cause) {
    OutOfMemory.exitIfItCaused(cause);
    log.debug("An answer could not be sent: {}", cause.toString());
    Sockets.abort(request.connection());
  }

  /** It listens for the end of its own reply, since a lambda would cost every purchase memory. */
  private final class Visit implements Completable<Void> {
    private final Route route;
    private final Metrics.RouteMeters meters;
    private final Incoming http;
    private final Deadline deadline = Deadline.in(timeToAnswer);
    private Caller caller = Caller.STRANGER;
    private Pool pool = Pool.NONE;
    private String sale = "";
    private @Nullable Places admittedTo;
    private @Nullable Buffer body;
    private int received;
    private boolean stillSending = true;
    private boolean answered;

    Visit(Route route, Metrics.RouteMeters meters, Incoming http) {
      this.route = route;
      this.meters = meters;
      this.http = http;
    }

    void begin() {
      HttpServerRequest request = http.request();
      perhapsStillSending.add(this);
      request.handler(this::receive).endHandler(end -> arrived()).exceptionHandler(this::brokenOff);
      try {
        caller = guard.check(request, route.permission());
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        refuseAbove(declared == null ? 0 : Long.parseLong(declared));
        admit();
      } catch (RuntimeException e) {
        refuse(e);
      }
    }

    @Override
    public void complete(@Nullable Void sent, @Nullable Throwable failure) {
      if (failure != null) {
        giveUp(http.request(), failure);
      }
    }

    private void admit() {
      pool = route.endpoint().isLight(http) ? Pool.ORDINARY : route.pool();
      Places places = shared.admission().placesOf(pool);
      if (places != null) {
        sale = requireNonNullElse(http.pathParam("sale"), "");
        if (!places.enter(sale)) {
          throw Problem.overloaded();
        }
        admittedTo = places;
      }
    }

    private void refuseAbove(long size) {
      if (size > route.bodyLimit()) {
        throw Problem.tooLarge("The body must be at most " + route.bodyLimit() / 1024 + " KiB.");
      }
    }

    private void receive(Buffer chunk) {
      if (admittedTo == null) {
        return; // Already refused, or a route that reads no body.
      }
      try {
        refuseAbove(received + chunk.length());
        if (!admittedTo.receive(chunk.length(), received)) {
          throw Problem.overloaded();
        }
        received += chunk.length();
        body = body == null ? chunk : body.appendBuffer(chunk);
      } catch (Problem problem) {
        refuse(problem);
      }
    }

    private void arrived() {
      stillSending = false;
      int last = perhapsStillSending.size() - 1;
      if (last >= 0 && perhapsStillSending.get(last).equals(this)) {
        perhapsStillSending.remove(last);
      }
      if (answered) {
        return;
      }
      try {
        Exchange exchange =
            new Exchange(
                http,
                caller,
                body == null ? Buffer.buffer() : body,
                deadline,
                inventory,
                shared.settings().publicUrl());
        Future<Reply> reply =
            pool == Pool.HEAVY_READS
                ? heavyReads.answer(route, exchange)
                : route.endpoint().answer(exchange);
        reply.onComplete(this::finish, this::refuse);
      } catch (RuntimeException e) {
        refuse(e);
      }
    }

    private void brokenOff(Throwable cause) {
      OutOfMemory.exitIfItCaused(cause);
      if (stillSending) {
        stillSending = false;
        refuse(new InvalidInputException("The body", "broke off"));
      }
    }

    private void tooSlow() {
      stillSending = false;
      refuse(
          new Problem(
              408, "request-timeout", "The body did not arrive in time. Nothing was done."));
      http.request().connection().close();
    }

    private void refuse(Throwable cause) {
      finish(Problems.of(cause));
    }

    // A change keeps its place until here even if its client has left, since its work goes on.
    private void finish(Reply answer) {
      if (answered) {
        return;
      }
      answered = true;
      Reply reply = route.endpoint().finish(http, answer);
      body = null;
      if (http.response().closed()) {
        leave(reply);
      } else if (Outbox.isSmall(reply)) {
        leave(reply);
        replies.send(http.request(), reply).onComplete(this);
      } else {
        replies.sendLarge(http.request(), reply).onSuccess(this::leave);
      }
    }

    private void leave(Reply outcome) {
      if (admittedTo != null) {
        admittedTo.leave(sale, received);
        admittedTo = null;
      }
      long nanos = System.nanoTime() - deadline.start();
      // Any other answer may not have been to Redis and back.
      if (pool == Pool.ORDINARY && (outcome.status() < 300 || outcome.status() == 409)) {
        quickestOrdinary = Math.min(quickestOrdinary, nanos);
      }
      meters.answered(outcome.status(), outcome.code(), nanos);
      if (logsEveryRequest) {
        log.debug(
            "{} answered {} {} in {} ms",
            route.operationId(),
            outcome.status(),
            outcome.code(),
            deadline.elapsedMillis());
      }
    }
  }
}
