package dev.stockade.http.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.auth.Role;
import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pacing;
import dev.stockade.http.route.Problem;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Prefixes;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs one event loop's heavy reads as the {@link Pacer} permits. Equal requests share one read,
 * but only one that has not begun, so nobody is answered with data older than their request.
 */
public final class HeavyReads {
  // Each keeps what it has found so far in memory.
  private static final int MOST_LONG_READS_OF_A_ROUTE = 16;

  /** All that an answer can depend on. */
  private record Question(
      String operationId,
      String uri,
      List<String> accept,
      @Nullable Role role,
      Prefixes prefixes) {}

  private final Context home;
  private final Pacer pacer;
  private final Backpressure backpressure;
  private final Map<Question, Read> notBegun = new LinkedHashMap<>();
  // Those that are past their first step and still at work.
  private final Set<Read> longReads = new LinkedHashSet<>();

  public HeavyReads(Context home, Pacer pacer, Backpressure backpressure) {
    this.home = home;
    this.pacer = pacer;
    this.backpressure = backpressure;
  }

  /** Completes as soon as the caller hangs up, too. */
  public Future<Reply> answer(Route route, Exchange exchange) {
    Reader reader = new Reader(exchange);
    exchange.http().response().closeHandler(closed -> reader.hangUp());
    join(route, reader);
    return reader.reply.future();
  }

  /** Turns away those who have waited too long to begin. Call it every so often. */
  public void review() {
    List.copyOf(notBegun.values()).forEach(Read::review);
  }

  private void join(Route route, Reader reader) {
    HttpServerRequest request = reader.exchange.http().request();
    Question question =
        new Question(
            route.operationId(),
            request.uri(),
            request.headers().getAll(HttpHeaders.ACCEPT),
            reader.exchange.caller().role(),
            reader.exchange.caller().prefixes());
    String sale = requireNonNullElse(reader.exchange.http().pathParam("sale"), "");
    Read read = notBegun.computeIfAbsent(question, none -> new Read(route, question, sale));
    reader.read = read;
    read.readers.add(reader);
    read.lineUp();
  }

  /** One request. */
  private static final class Reader {
    final Exchange exchange;
    final Promise<Reply> reply = Promise.promise();
    Deadline deadline;
    @Nullable Read read;

    Reader(Exchange exchange) {
      this.exchange = exchange;
      deadline = exchange.deadline();
    }

    void hangUp() {
      requireNonNull(read).dismiss(this, Problem.clientLeft().reply());
    }
  }

  /** One run of an endpoint, for all who asked before it began. */
  private final class Read implements Pacing {
    final Route route;
    final Question question;
    final String sale;
    // Oldest first.
    final Set<Reader> readers = new LinkedHashSet<>();
    Pacer.@Nullable Permit permit;
    boolean abandoned;

    Read(Route route, Question question, String sale) {
      this.route = route;
      this.question = question;
      this.sale = sale;
    }

    @Override
    public Future<Void> next() {
      if (permit != null) {
        longReads.add(this);
      }
      endPermit();
      if (abandoned) {
        return unlessAbandoned();
      }
      Promise<Void> next = Promise.promise();
      permit = pacer.request(sale, home, granted -> unlessAbandoned().onComplete(next));
      return next.future();
    }

    @Override
    public Future<Void> standAside() {
      endPermit();
      stopBeingLong();
      return unlessAbandoned();
    }

    void lineUp() {
      if (permit == null && mayBegin()) {
        permit = pacer.request(sale, home, this::begin);
      }
    }

    void review() {
      if (followsAnEqualRead()) {
        // That one is making progress, and an audit takes as long as it takes.
        readers.forEach(reader -> reader.deadline = reader.deadline.renewed());
        return;
      }
      readers.stream()
          .filter(reader -> reader.deadline.elapsedMillis() > reader.deadline.remainingMillis())
          .toList()
          .forEach(reader -> dismiss(reader, Problem.tooManyHeavyReads().reply()));
      if (!abandoned) {
        lineUp();
      }
    }

    void dismiss(Reader reader, Reply reply) {
      if (readers.remove(reader) && readers.isEmpty()) {
        abandoned = true;
        if (notBegun.remove(question, this)) {
          cancelPermit();
        }
      }
      reader.reply.tryComplete(reply);
    }

    private Future<Void> unlessAbandoned() {
      return abandoned
          ? Future.failedFuture(new UnavailableException("The client has hung up."))
          : Future.succeededFuture();
    }

    private boolean mayBegin() {
      return !backpressure.isFull()
          && !followsAnEqualRead()
          && longReads.stream().filter(other -> other.route.equals(route)).count()
              < MOST_LONG_READS_OF_A_ROUTE;
    }

    private boolean followsAnEqualRead() {
      return longReads.stream().anyMatch(other -> other.question.equals(question));
    }

    private void begin(Pacer.Permit granted) {
      if (!granted.equals(permit)) {
        return;
      }
      if (!mayBegin()) {
        cancelPermit();
        return;
      }
      notBegun.remove(question);
      Reader first = readers.iterator().next();
      Future.succeededFuture(first.exchange.pacedBy(this, first.deadline))
          .compose(route.endpoint()::answer)
          .otherwise(Problems::of)
          .onSuccess(this::deliver);
    }

    private void deliver(Reply reply) {
      if (reply.status() >= 500) {
        cancelPermit();
      } else {
        endPermit();
      }
      List<Reader> answered = new ArrayList<>(readers);
      for (Reader reader : answered) {
        if (reply.rest() == null || reader.equals(answered.get(0))) {
          reader.reply.tryComplete(reply);
        } else {
          // A stream goes at its reader's pace, so each needs one of their own.
          readers.remove(reader);
          join(route, reader);
        }
      }
      stopBeingLong();
    }

    private void stopBeingLong() {
      if (longReads.remove(this)) {
        notBegun.values().forEach(Read::lineUp);
      }
    }

    private void endPermit() {
      if (permit != null) {
        pacer.end(permit);
        permit = null;
      }
    }

    private void cancelPermit() {
      if (permit != null) {
        pacer.cancel(permit);
        permit = null;
      }
    }
  }
}
