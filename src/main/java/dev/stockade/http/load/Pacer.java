package dev.stockade.http.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.vertx.core.Context;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Hands out turns for the steps of heavy reads, sale after sale. There is one for all event loops,
 * since they share Redis and the cores.
 *
 * <p>While ordinary requests are being served, steps run one at a time, and a long one is followed
 * by a rest about twice its length, so that most purchases meet no step at all. The quickest
 * ordinary request is the yardstick. A step that takes no longer only waited for the network, and
 * such steps may overlap. One that takes twice as long can at worst double a purchase's time, and
 * owes no rest.
 */
public final class Pacer {
  private static final int REST_PER_COST = 2;
  private static final int AT_ONCE_WHEN_QUIET = 4;
  private static final int MOST_AT_ONCE = 8;
  private static final long QUIET_AFTER = MILLISECONDS.toNanos(1_000);
  // Timers count milliseconds, so shorter rests are saved up.
  private static final long SHORTEST_REST = MILLISECONDS.toNanos(3);
  // A step that takes longer is waiting for a shard or a replica, and must not hold up the rest.
  private static final long LONGEST_TURN = MILLISECONDS.toNanos(250);

  /** A place in line, and then the right to take one step. */
  static final class Turn {
    private final String sale;
    private final Context context;
    private final Handler<Turn> onGranted;
    private long grantedAt;
    private boolean granted;

    private Turn(String sale, Context context, Handler<Turn> onGranted) {
      this.sale = sale;
      this.context = context;
      this.onGranted = onGranted;
    }
  }

  private final Vertx vertx;
  // The sale whose turn is next comes first.
  private final Map<String, Set<Turn>> waiting = new LinkedHashMap<>();
  // Oldest first.
  private final Set<Turn> running = new LinkedHashSet<>();
  private int atOnce = 1;
  private long restUntil = System.nanoTime();
  private long quietFrom = restUntil;
  private long restOwed;
  private long quickestOrdinary;
  private long alarm = -1;
  private long alarmAt;

  public Pacer(Vertx vertx) {
    this.vertx = vertx;
  }

  /** Notes that ordinary requests have just been served, the quickest in this time. */
  public synchronized void served(long quickestNanos) {
    long now = System.nanoTime();
    // It rises slowly, or delays that steps cause would come to count as the usual ones.
    quickestOrdinary =
        isQuiet(now) ? quickestNanos : Math.min(quickestNanos, quickestOrdinary * 51 / 50);
    quietFrom = now + QUIET_AFTER;
  }

  /** The handler runs on the context, and may find that the turn has been ended meanwhile. */
  synchronized Turn request(String sale, Context context, Handler<Turn> onGranted) {
    Turn turn = new Turn(sale, context, onGranted);
    waiting.computeIfAbsent(sale, none -> new LinkedHashSet<>()).add(turn);
    grant();
    return turn;
  }

  /** Ends a turn in which a step was taken. */
  synchronized void end(Turn turn) {
    long now = System.nanoTime();
    if (turn.granted && !isQuiet(now)) {
      long cost = Math.min(now - turn.grantedAt, LONGEST_TURN) - quickestOrdinary;
      if (cost <= quickestOrdinary / 2) {
        atOnce = Math.min(atOnce + 1, MOST_AT_ONCE);
      } else {
        atOnce = 1;
        owe(REST_PER_COST * Math.max(0, cost - quickestOrdinary), now);
      }
    }
    cancel(turn);
  }

  /** Ends a turn, granted or not, whose length says nothing of what it cost. */
  synchronized void cancel(Turn turn) {
    running.remove(turn);
    Set<Turn> ofSale = waiting.get(turn.sale);
    if (ofSale != null && ofSale.remove(turn) && ofSale.isEmpty()) {
      waiting.remove(turn.sale);
    }
    grant();
  }

  private void owe(long rest, long now) {
    restOwed += rest;
    if (restOwed >= SHORTEST_REST) {
      restUntil = now + Math.max(restUntil - now, restOwed);
      restOwed = 0;
    }
  }

  private void grant() {
    long now = System.nanoTime();
    running.removeIf(turn -> now - turn.grantedAt >= LONGEST_TURN);
    while (!waiting.isEmpty()) {
      if (restUntil - now > 0) {
        wakeAt(restUntil, now);
        return;
      }
      if (running.size() >= (isQuiet(now) ? AT_ONCE_WHEN_QUIET : atOnce)) {
        wakeAt(running.iterator().next().grantedAt + LONGEST_TURN, now);
        return;
      }
      Turn turn = takeNext();
      turn.granted = true;
      turn.grantedAt = now;
      running.add(turn);
      turn.context.runOnContext(there -> turn.onGranted.handle(turn));
    }
  }

  private Turn takeNext() {
    Set<Turn> ofSale = waiting.values().iterator().next();
    Turn turn = ofSale.iterator().next();
    ofSale.remove(turn);
    waiting.remove(turn.sale);
    if (!ofSale.isEmpty()) {
      waiting.put(turn.sale, ofSale);
    }
    return turn;
  }

  private void wakeAt(long time, long now) {
    if (alarm < 0 || time - alarmAt < 0) {
      vertx.cancelTimer(alarm);
      alarmAt = time;
      alarm = vertx.setTimer(NANOSECONDS.toMillis(time - now) + 1, this::wake);
    }
  }

  private synchronized void wake(long timer) {
    if (timer == alarm) {
      alarm = -1;
    }
    grant();
  }

  private boolean isQuiet(long now) {
    return now - quietFrom >= 0;
  }
}
