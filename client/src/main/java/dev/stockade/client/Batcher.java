package dev.stockade.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.stockade.client.Endpoints.Endpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends a request at once while its sale has a free slot. Otherwise the request waits, and all that
 * wait leave together as soon as a slot comes free. Nothing ever waits for a batch to fill.
 */
final class Batcher {
  /** With two, the service works on one request while the client reads the answer to the other. */
  static final int SLOTS = 2;

  private static final Duration LONGEST_WAIT = Duration.ofMillis(100);

  private final HttpSender sender;
  private final Endpoints endpoints;
  private final long longestWaitNanos;

  /** By the sale's path, and only while it has a request under way. Guarded by this batcher. */
  private final Map<String, Lane> lanes = new HashMap<>();

  /** One sale's slots, and the requests that wait for one. */
  private static final class Lane {
    final String salePath;
    int underWay;
    List<QueuedRequest> waiting = new ArrayList<>();
    Background.@Nullable Timer watchdog;

    Lane(String salePath) {
      this.salePath = salePath;
    }
  }

  Batcher(HttpSender sender, Endpoints endpoints, Duration longestWait) {
    this.sender = sender;
    this.endpoints = endpoints;
    this.longestWaitNanos = NANOSECONDS.convert(longestWait);
  }

  /**
   * An attempt's timeout starts when it leaves, so the wait before that must be small beside it.
   */
  static Duration longestWait(Duration attemptTimeout) {
    return Collections.min(List.of(LONGEST_WAIT, attemptTimeout.dividedBy(10)));
  }

  Reply exchange(String salePath, Request request) throws InterruptedException {
    QueuedRequest queued = new QueuedRequest(request, () -> false);
    Lane lane = takeSlotOrQueue(salePath, queued);
    if (lane == null) {
      return queued.await();
    }
    try {
      return sender.send(endpoints.pick(), request);
    } finally {
      freeSlot(lane);
    }
  }

  CompletableFuture<Reply> exchangeAsync(
      String salePath, Request request, BooleanSupplier abandoned) {
    QueuedRequest queued = new QueuedRequest(request, abandoned);
    Lane lane = takeSlotOrQueue(salePath, queued);
    return lane == null
        ? queued.reply
        : sendAlone(request).whenComplete((reply, failure) -> freeSlot(lane));
  }

  /** The lane in which it took a slot, or null if the request was queued. */
  private synchronized @Nullable Lane takeSlotOrQueue(String salePath, QueuedRequest queued) {
    Lane lane = lanes.computeIfAbsent(salePath, Lane::new);
    if (lane.underWay < SLOTS) {
      lane.underWay++;
      return lane;
    }
    List<QueuedRequest> waiting = lane.waiting;
    waiting.add(queued);
    if (waiting.size() == 1) {
      lane.watchdog = Background.after(longestWaitNanos, () -> overtake(lane, waiting));
    } else if (waiting.size() == Batch.MAX_ENTRIES) {
      Background.run(dispatch(lane, lane)); // A full batch gains nothing by waiting.
    }
    return null;
  }

  private void freeSlot(Lane lane) {
    Runnable sending;
    synchronized (this) {
      lane.underWay--;
      if (lane.waiting.isEmpty()) {
        if (lane.underWay == 0) {
          lanes.remove(lane.salePath, lane);
        }
        return;
      }
      sending = dispatch(lane, lane);
    }
    // Outside the lock: the thread that this wakes may take our core, while hundreds want the lock.
    Background.run(sending);
  }

  /**
   * The requests under way are slow or hung. They keep the old lane, and the sale gets a new one.
   */
  @SuppressWarnings("ReferenceEquality") // Another list means that these have left meanwhile.
  private synchronized void overtake(Lane stalled, List<QueuedRequest> overdue) {
    if (stalled.waiting == overdue) {
      Lane fresh = new Lane(stalled.salePath);
      lanes.put(fresh.salePath, fresh);
      Background.run(dispatch(stalled, fresh));
    }
  }

  /** Gives all that wait in one lane a slot of another or the same. Answers how to send them. */
  private synchronized Runnable dispatch(Lane from, Lane on) {
    List<QueuedRequest> leaving = from.waiting;
    from.waiting = new ArrayList<>();
    if (from.watchdog != null) {
      from.watchdog.cancel();
    }
    on.underWay++;
    return () -> send(on, leaving);
  }

  private void send(Lane lane, List<QueuedRequest> leaving) {
    List<Batch> batches = Batch.pack(leaving.stream().filter(QueuedRequest::take).toList());
    if (batches.isEmpty()) {
      freeSlot(lane);
      return;
    }
    // What the size limit has split off goes along without a slot of its own.
    batches.stream()
        .skip(1)
        .forEach(batch -> Background.run(() -> send(lane.salePath, batch, () -> {})));
    send(lane.salePath, batches.get(0), () -> freeSlot(lane));
  }

  /**
   * Blocks a background thread, which has to pack the batch and read its answer anyway. Calls
   * {@code answered} before any caller's code runs, since that may block.
   */
  private void send(String salePath, Batch batch, Runnable answered) {
    List<QueuedRequest> members = batch.members();
    boolean lone = members.size() == 1;
    Endpoint endpoint = endpoints.pick();
    Reply whole =
        sender.sendInBackground(endpoint, lone ? members.get(0).request : batch.request(salePath));
    answered.run();
    if (lone) {
      members.get(0).reply.complete(whole);
    } else if (whole.isTurnedDown()) {
      // Nothing was done, and the reason may not hold for any one of them: a proxy may allow only
      // smaller bodies, or only the other routes.
      for (QueuedRequest member : members) {
        if (member.isWanted()) {
          var unused = sendAlone(member.request).thenAccept(member.reply::complete);
        }
      }
    } else {
      deliver(members, batch.split(whole), endpoint);
    }
  }

  private CompletableFuture<Reply> sendAlone(Request request) {
    return sender.sendAsync(endpoints.pick(), request);
  }

  private static void deliver(List<QueuedRequest> members, List<Reply> replies, Endpoint endpoint) {
    Queue<Runnable> deliveries = new ConcurrentLinkedQueue<>();
    for (int i = 0; i < members.size(); i++) {
      QueuedRequest member = members.get(i);
      Reply reply = endpoint.note(replies.get(i));
      if (member.isAwaited()) {
        member.reply.complete(reply);
      } else {
        deliveries.add(() -> member.reply.complete(reply));
      }
    }
    Background.runAll(deliveries);
  }
}
