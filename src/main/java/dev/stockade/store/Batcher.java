package dev.stockade.store;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Call;
import dev.stockade.redis.Script;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Group commit. Whatever queued for a sale since its last call leaves as one call, at the end of
 * the event loop's tick: a lone request at once, a crowd in batches. Each sale has a queue of its
 * own and few calls under way, so a hot sale takes turns with the others.
 */
final class Batcher<C, R> {
  /** About a millisecond of Redis's time, in cart lines. */
  private static final int MOST_WEIGHT = 128;

  /**
   * A backlog goes in several full batches at once. With one per tick, an event loop that is busy
   * turning a crowd away would hardly sell.
   */
  private static final int MOST_CALLS = 8;

  private static final long SLOW_ARRIVAL_MILLIS = 20;

  /** One script's side of a batch. */
  interface Protocol<C, R> {
    Script script();

    /** What the command costs Redis, in cart lines. */
    int weight(C command);

    void write(List<C> commands, Request request);

    /** Reads the answer to the batch's command at an index. Null if the script put it off. */
    @Nullable Outcome<R> read(C command, Response reply, int index);
  }

  /** A command on its way. {@code wasSent} if a call that put it off may earlier have run it. */
  private record Entry<C, R>(
      C command, Deadline deadline, Promise<Outcome<R>> outcome, boolean wasSent) {
    boolean failIfLate() {
      boolean late = deadline.isNear();
      if (late) {
        fail(new UnavailableException("The request waited too long for its turn."));
      }
      return late;
    }

    void fail(Throwable cause) {
      boolean inDoubt = wasSent && cause instanceof UnavailableException;
      outcome.fail(inDoubt ? new OutcomeUnknownException("Redis did not finish in time.") : cause);
    }
  }

  /** One sale's commands that wait, and the number of its calls that have yet to return. */
  private final class Lane {
    final Deque<Entry<C, R>> queue = new ArrayDeque<>();
    int underWay;

    /** Only a full batch leaves while another is under way. */
    boolean hasBatchReady() {
      return underWay == 0
          ? !queue.isEmpty()
          : underWay < MOST_CALLS && queue.size() >= MOST_WEIGHT;
    }
  }

  private final StoreContext context;
  private final Protocol<C, R> protocol;
  // A sale is here from its first request until its last call returns to find its queue empty.
  private final Map<String, Lane> lanes = new HashMap<>();

  Batcher(StoreContext context, Protocol<C, R> protocol) {
    this.context = context;
    this.protocol = protocol;
  }

  Future<Outcome<R>> submit(String sale, C command, Deadline deadline) {
    Entry<C, R> entry = new Entry<>(command, deadline, Promise.promise(), false);
    Deque<Entry<C, R>> queue = lanes.computeIfAbsent(sale, this::openLane).queue;
    queue.add(entry);
    context.metrics().queued(1);
    if (deadline.elapsedMillis() > SLOW_ARRIVAL_MILLIS) {
      // It may be behind younger requests, whose calls can outlast its deadline.
      long timer =
          context.vertx().setTimer(Math.max(1, deadline.remainingMillis()), id -> dropLate(queue));
      entry.outcome().future().onComplete(done -> context.vertx().cancelTimer(timer));
    }
    return entry.outcome().future();
  }

  private void dropLate(Deque<Entry<C, R>> queue) {
    int queued = queue.size();
    queue.removeIf(Entry::failIfLate);
    context.metrics().queued(queue.size() - queued);
  }

  private Lane openLane(String sale) {
    Lane lane = new Lane();
    context.vertx().runOnContext(endOfTick -> advance(sale, lane));
    return lane;
  }

  private void advance(String sale, Lane lane) {
    while (lane.hasBatchReady()) {
      List<Entry<C, R>> batch = takeBatch(lane.queue);
      if (!batch.isEmpty()) {
        send(sale, lane, batch);
      }
    }
    if (lane.underWay == 0) {
      lanes.remove(sale, lane);
    }
  }

  private void send(String sale, Lane lane, List<Entry<C, R>> batch) {
    lane.underWay++;
    context.metrics().batched(batch.size());
    Deadline earliest =
        batch.stream()
            .map(Entry::deadline)
            .min((a, b) -> Long.signum(a.end() - b.end()))
            .orElseThrow();
    Call.OfScript call =
        context.call(
            protocol.script(),
            sale,
            request -> protocol.write(batch.stream().map(Entry::command).toList(), request));
    Future<Response> reply = context.redis().durably(call, earliest);
    reply.onComplete(
        result -> {
          if (result.succeeded()) {
            answer(batch, result.result(), lane.queue);
            returned(sale, lane);
          } else {
            batch.forEach(entry -> entry.fail(result.cause()));
            context.vertx().runOnContext(later -> returned(sale, lane));
          }
        });
  }

  private void returned(String sale, Lane lane) {
    lane.underWay--;
    advance(sale, lane);
  }

  private List<Entry<C, R>> takeBatch(Deque<Entry<C, R>> queue) {
    List<Entry<C, R>> batch = new ArrayList<>(Math.min(queue.size(), MOST_WEIGHT));
    int queued = queue.size();
    for (int weight = 0; weight < MOST_WEIGHT && !queue.isEmpty(); ) {
      Entry<C, R> entry = queue.remove();
      if (!entry.failIfLate()) {
        batch.add(entry);
        weight += protocol.weight(entry.command());
      }
    }
    context.metrics().queued(queue.size() - queued);
    return batch;
  }

  private void answer(List<Entry<C, R>> batch, Response reply, Deque<Entry<C, R>> queue) {
    boolean refusedWhole = !reply.get(0).toString().equals("ok");
    Deque<Entry<C, R>> putOff = new ArrayDeque<>();
    for (int i = 0; i < batch.size(); i++) {
      Entry<C, R> entry = batch.get(i);
      try {
        Outcome<R> outcome =
            refusedWhole
                ? Outcome.refused(Refusals.read(reply))
                : protocol.read(entry.command(), reply, i);
        if (outcome == null) {
          putOff.addFirst(new Entry<>(entry.command(), entry.deadline(), entry.outcome(), true));
        } else {
          entry.outcome().complete(outcome);
        }
      } catch (RuntimeException unreadable) {
        entry.outcome().tryFail(unreadable);
      }
    }
    putOff.forEach(queue::addFirst);
    context.metrics().queued(putOff.size());
  }
}
