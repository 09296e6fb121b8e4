package dev.stockade.http;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.auth.Caller;
import dev.stockade.auth.Guard;
import dev.stockade.bus.InventoryClient;
import dev.stockade.config.HttpSettings;
import dev.stockade.fault.Deadline;
import dev.stockade.fault.OutOfMemory;
import dev.stockade.http.load.AdmissionSlots;
import dev.stockade.http.load.Backpressure;
import dev.stockade.http.load.HeavyReads;
import dev.stockade.http.load.RequestRecorder;
import dev.stockade.http.route.AuditLog;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Problem;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.http.socket.ConnectionLimiter;
import dev.stockade.inventory.InvalidInputException;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes each request of one event loop through the same steps: key, admission, body, endpoint,
 * response.
 */
final class RequestPipeline {
  // One periodic look at everything that waits replaces a timer per request.
  private static final long REVIEW_MILLIS = 100;

  private final HttpShared shared;
  private final InventoryClient inventory;
  private final RequestRecorder recorder;
  private final Guard guard;
  private final Backpressure backpressure;
  private final ResponseWriter responses;
  private final HeavyReads heavyReads;
  // A little short, so that the answer has left when the timeout is up.
  private final Duration timeToAnswer;
  // Oldest first. Nearly every body comes with its head, and so leaves this list as its last.
  private final List<Request> perhapsStillSending = new ArrayList<>();

  RequestPipeline(
      Context context,
      HttpShared shared,
      InventoryClient inventory,
      RequestRecorder recorder,
      Audience audience) {
    HttpSettings settings = shared.settings();
    this.shared = shared;
    this.inventory = inventory;
    this.recorder = recorder;
    guard = new Guard(settings.keys(), settings.anyHost());
    backpressure = new Backpressure(context.owner(), shared.unsent(), settings.stallTimeout());
    responses = new ResponseWriter(shared, backpressure, audience);
    heavyReads = new HeavyReads(context, shared.pacer(), backpressure);
    timeToAnswer = settings.requestTimeout().multipliedBy(19).dividedBy(20);
    context.owner().setPeriodic(REVIEW_MILLIS, id -> review());
  }

  void listeningOn(int apiPort) {
    responses.listeningOn(apiPort);
  }

  /** Lets a request through to the router once its client has read the answers before it. */
  Handler<HttpServerRequest> inFrontOf(Handler<HttpServerRequest> router) {
    return request -> backpressure.whenCaughtUp(request, router);
  }

  Handler<RoutingContext> handlerOf(Route route, ConnectionLimiter connections) {
    return http -> new Request(route, http, connections).begin();
  }

  /** Answers a request that matched no route. */
  void reject(HttpServerRequest request, Reply reply) {
    responses.send(request, reply);
    recorder.answered(RequestRecorder.NO_ROUTE, Pool.NONE, reply, 0);
  }

  private void review() {
    perhapsStillSending.removeIf(request -> !request.stillSending);
    perhapsStillSending.stream()
        .takeWhile(request -> request.deadline.remainingMillis() <= 0)
        .toList()
        .forEach(Request::tooSlow);
    recorder.review();
    backpressure.review();
    heavyReads.review();
  }

  /** One request, from its head to its response. */
  private final class Request {
    private final Route route;
    private final RoutingContext http;
    private final ConnectionLimiter connections;
    private final Deadline deadline =
        Deadline.in(timeToAnswer).recordedIn(shared.tracing().newTimeline());
    private Caller caller = Caller.STRANGER;
    private Pool pool = Pool.NONE;
    // Null unless it holds an admission slot. Routes outside the pools read no body.
    private @Nullable RequestBody body;
    private boolean stillSending = true;
    private boolean working;
    private boolean answered;

    Request(Route route, RoutingContext http, ConnectionLimiter connections) {
      this.connections = connections;
      this.route = route;
      this.http = http;
    }

    void begin() {
      HttpServerRequest request = http.request();
      perhapsStillSending.add(this);
      request.handler(this::receive).endHandler(end -> arrived()).exceptionHandler(this::brokenOff);
      try {
        caller = guard.identify(request, route.permission());
        Guard.authorize(caller, route.permission(), http.pathParam("sale"));
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > route.bodyLimit()) {
          throw Problem.bodyOver(route.bodyLimit());
        }
        pool = route.endpoint().isLight(http) ? Pool.ORDINARY : route.pool();
        AdmissionSlots slots = shared.admission().slotsOf(pool);
        if (slots != null) {
          String sale = requireNonNullElse(http.pathParam("sale"), "");
          body = RequestBody.admit(route.bodyLimit(), slots, sale);
        }
      } catch (RuntimeException e) {
        refuse(e);
      }
    }

    private void receive(Buffer chunk) {
      try {
        if (body != null) {
          body.append(chunk);
        }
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
      working = true;
      connections.workBegan(http.request().connection());
      try {
        Exchange exchange =
            new Exchange(
                http,
                caller,
                body == null ? Buffer.buffer() : body.take(),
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

    // A change keeps its slot until here even if its client has left, since its work goes on.
    private void finish(Reply answer) {
      if (answered) {
        return;
      }
      answered = true;
      Reply reply = route.endpoint().finish(http, answer);
      AuditLog.record(route.operationId(), http, caller, reply);
      if (http.response().closed()) {
        leave(reply);
      } else if (Backpressure.isSmall(reply)) {
        leave(reply);
        responses.send(http.request(), reply);
      } else {
        responses.sendLarge(http.request(), reply).onSuccess(this::leave);
      }
    }

    private void leave(Reply outcome) {
      if (body != null) {
        body.release();
        body = null;
      }
      if (working) {
        connections.workEnded(http.request().connection());
      }
      recorder.answered(route.operationId(), pool, outcome, System.nanoTime() - deadline.start());
      RequestTraces.report(shared.tracing(), route, http, caller, deadline, outcome);
    }
  }
}
