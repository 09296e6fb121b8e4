package dev.stockade.store.batch;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Outcome;
import dev.stockade.store.StoreContext;
import dev.stockade.store.StoreFaults;
import dev.stockade.tracing.Stage;
import dev.stockade.tracing.Timeline;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Group commit. Whatever queued for a sale since its last call leaves as one call, at the end of
 * the event loop's tick: a lone request at once, a crowd in batches. Each sale has a backlog of its
 * own and few calls under way, so a hot sale takes turns with the others.
 */
public final class Batcher<C, R> {
  /** About a millisecond of Redis's time. Only a command that is alone may weigh more. */
  private static final int MOST_WEIGHT = 128;

  /**
   * So much shares a call's fixed cost well enough to leave while another call is under way. Redis
   * then works on it while the event loop answers the other.
   */
  private static final int AMPLE_WEIGHT = 64;

  /**
   * A long backlog goes in several batches at once. With one per tick, an event loop that is busy
   * turning a crowd away would hardly sell.
   */
  private static final int MOST_CALLS = 8;

  private static final long SLOW_ARRIVAL_MILLIS = 20;

  /** A command on its way. {@code wasSent} if a call that put it off may earlier have run it. */
  private record Entry<C, R>(
      C command,
      int weight,
      Deadline deadline,
      Promise<Outcome<R>> outcome,
      boolean wasSent,
      long queuedAt) {
    Entry(C command, int weight, Deadline deadline, Promise<Outcome<R>> outcome, boolean wasSent) {
      this(
          command,
          weight,
          deadline,
          outcome,
          wasSent,
          deadline.timeline() == null ? 0 : System.nanoTime());
    }

    /** Records its wait, and answers whether it has a timeline for that. */
    boolean leaveBacklog() {
      Timeline timeline = deadline.timeline();
      if (timeline != null) {
        timeline.lap(Stage.BATCH_WAIT, queuedAt);
      }
      return timeline != null;
    }

    boolean failIfLate() {
      boolean late = deadline.isNear();
      if (late) {
        leaveBacklog();
        fail(new UnavailableException("The request waited too long to be sent."));
      }
      return late;
    }

    void fail(Throwable cause) {
      outcome.fail(wasSent ? StoreFaults.inDoubt(cause) : cause);
    }
  }

  /** One sale's commands that wait, and the number of its calls that have yet to return. */
  private final class Backlog {
    final Deque<Entry<C, R>> entries = new ArrayDeque<>();
    int weight;
    int underWay;
    boolean willAdvance;

    void count(Entry<C, R> entry, int sign) {
      weight += sign * entry.weight();
      context.metrics().queued(sign);
    }

    boolean hasBatchReady() {
      return underWay == 0 ? !entries.isEmpty() : underWay < MOST_CALLS && weight >= AMPLE_WEIGHT;
    }

    List<Entry<C, R>> takeBatch() {
      Map<Object, List<Entry<C, R>>> groups = new LinkedHashMap<>();
      int room = MOST_WEIGHT;
      while (!entries.isEmpty() && (groups.isEmpty() || entries.element().weight() <= room)) {
        Entry<C, R> entry = entries.remove();
        count(entry, -1);
        if (!entry.failIfLate()) {
          groups
              .computeIfAbsent(protocol.groupOf(entry.command()), first -> new ArrayList<>())
              .add(entry);
          room -= entry.weight();
        }
      }
      List<Entry<C, R>> batch = new ArrayList<>();
      groups.values().forEach(batch::addAll);
      return batch;
    }

    void dropLate() {
      entries.removeIf(
          entry -> {
            boolean late = entry.failIfLate();
            count(entry, late ? -1 : 0);
            return late;
          });
    }
  }

  private final StoreContext context;
  private final Protocol<C, R> protocol;
  // A sale is here from its first request until its last call returns to find its backlog empty.
  private final Map<String, Backlog> backlogs = new HashMap<>();

  public Batcher(StoreContext context, Protocol<C, R> protocol) {
    this.context = context;
    this.protocol = protocol;
  }

  public Future<Outcome<R>> submit(String sale, C command, Deadline deadline) {
    Entry<C, R> entry =
        new Entry<>(command, protocol.weight(command), deadline, Promise.promise(), false);
    Backlog backlog = backlogs.computeIfAbsent(sale, first -> new Backlog());
    backlog.entries.add(entry);
    backlog.count(entry, 1);
    if (!backlog.willAdvance && backlog.hasBatchReady()) {
      advanceAtEndOfTick(sale, backlog);
    }
    if (deadline.elapsedMillis() > SLOW_ARRIVAL_MILLIS) {
      // It may be behind younger requests, whose calls can outlast its deadline.
      long timer =
          context
              .vertx()
              .setTimer(Math.max(1, deadline.remainingMillis()), id -> backlog.dropLate());
      entry.outcome().future().onComplete(done -> context.vertx().cancelTimer(timer));
    }
    return entry.outcome().future();
  }

  private void advanceAtEndOfTick(String sale, Backlog backlog) {
    backlog.willAdvance = true;
    context
        .vertx()
        .runOnContext(
            endOfTick -> {
              backlog.willAdvance = false;
              advance(sale, backlog);
            });
  }

  private void advance(String sale, Backlog backlog) {
    while (backlog.hasBatchReady()) {
      List<Entry<C, R>> batch = backlog.takeBatch();
      if (!batch.isEmpty()) {
        send(sale, backlog, batch);
      }
    }
    if (backlog.underWay == 0) {
      backlogs.remove(sale, backlog);
    }
  }

  private void send(String sale, Backlog backlog, List<Entry<C, R>> batch) {
    backlog.underWay++;
    context.metrics().batched(batch.size());
    List<C> commands = new ArrayList<>(batch.size());
    Deadline earliest = batch.get(0).deadline();
    boolean traced = false;
    for (Entry<C, R> entry : batch) {
      traced |= entry.leaveBacklog();
      commands.add(entry.command());
      earliest = entry.deadline().end() - earliest.end() < 0 ? entry.deadline() : earliest;
    }
    Timeline ofCall = traced ? new Timeline() : null;
    context
        .calls()
        .runWithSetup(
            protocol.script(),
            sale,
            protocol.durability(),
            setup -> protocol.pack(commands, setup),
            earliest.recordedIn(ofCall))
        .map(
            outcome ->
                outcome.flatMap(
                    reply -> reply.orRefusal(response -> protocol.read(response, reply.setup()))))
        .onComplete(
            answers -> {
              share(ofCall, batch);
              answer(batch, answers, backlog);
              if (protocol.rest().isZero() || batch.size() == 1 || backlog.weight >= MOST_WEIGHT) {
                returned(sale, backlog);
              } else {
                context
                    .vertx()
                    .setTimer(protocol.rest().toMillis(), rested -> returned(sale, backlog));
              }
            },
            cause -> {
              share(ofCall, batch);
              batch.forEach(entry -> entry.fail(cause));
              context.vertx().runOnContext(later -> returned(sale, backlog));
            });
  }

  private void share(@Nullable Timeline ofCall, List<Entry<C, R>> batch) {
    if (ofCall != null) {
      batch.stream()
          .map(entry -> entry.deadline().timeline())
          .filter(Objects::nonNull)
          .forEach(timeline -> timeline.addAll(ofCall));
    }
  }

  private void returned(String sale, Backlog backlog) {
    backlog.underWay--;
    advance(sale, backlog);
  }

  private void answer(
      List<Entry<C, R>> batch, Outcome<Protocol.Answers<C, R>> reply, Backlog backlog) {
    Protocol.Answers<C, R> answers =
        reply.match(each -> each, refusal -> command -> Outcome.refused(refusal));
    Deque<Entry<C, R>> putOff = new ArrayDeque<>(0);
    for (Entry<C, R> entry : batch) {
      try {
        Outcome<R> outcome = answers.next(entry.command());
        if (outcome == null) {
          putOff.addFirst(
              new Entry<>(
                  entry.command(), entry.weight(), entry.deadline(), entry.outcome(), true));
        } else {
          entry.outcome().complete(outcome);
        }
      } catch (RuntimeException unreadable) {
        entry.outcome().tryFail(unreadable);
        // Where the next answer begins is not known.
        answers =
            command -> {
              throw unreadable;
            };
      }
    }
    for (Entry<C, R> entry : putOff) {
      backlog.entries.addFirst(entry);
      backlog.count(entry, 1);
    }
  }
}
