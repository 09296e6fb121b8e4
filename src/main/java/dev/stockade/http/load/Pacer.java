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
 * Hands out permits for the steps of heavy reads, sale after sale. There is one for all event
 * loops, since they share Redis and the cores.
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
  private static final long LONGEST_STEP = MILLISECONDS.toNanos(250);

  /** A place in line, and then the right to take one step. */
  static final class Permit {
    private final String sale;
    private final Context context;
    private final Handler<Permit> onGranted;
    private long grantedAt;
    private boolean granted;

    private Permit(String sale, Context context, Handler<Permit> onGranted) {
      this.sale = sale;
      this.context = context;
      this.onGranted = onGranted;
    }
  }

  private final Vertx vertx;
  // The sale that is next comes first.
  private final Map<String, Set<Permit>> waiting = new LinkedHashMap<>();
  // Oldest first.
  private final Set<Permit> running = new LinkedHashSet<>();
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

  /** The handler runs on the context, and may find that the permit has been ended meanwhile. */
  synchronized Permit request(String sale, Context context, Handler<Permit> onGranted) {
    Permit permit = new Permit(sale, context, onGranted);
    waiting.computeIfAbsent(sale, none -> new LinkedHashSet<>()).add(permit);
    grant();
    return permit;
  }

  /** Ends a permit with which a step was taken. */
  synchronized void end(Permit permit) {
    long now = System.nanoTime();
    if (permit.granted && !isQuiet(now)) {
      long cost = Math.min(now - permit.grantedAt, LONGEST_STEP) - quickestOrdinary;
      if (cost <= quickestOrdinary / 2) {
        atOnce = Math.min(atOnce + 1, MOST_AT_ONCE);
      } else {
        atOnce = 1;
        owe(REST_PER_COST * Math.max(0, cost - quickestOrdinary), now);
      }
    }
    cancel(permit);
  }

  /** Ends a permit, granted or not, whose length says nothing of what it cost. */
  synchronized void cancel(Permit permit) {
    running.remove(permit);
    Set<Permit> ofSale = waiting.get(permit.sale);
    if (ofSale != null && ofSale.remove(permit) && ofSale.isEmpty()) {
      waiting.remove(permit.sale);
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
    running.removeIf(permit -> now - permit.grantedAt >= LONGEST_STEP);
    while (!waiting.isEmpty()) {
      if (restUntil - now > 0) {
        wakeAt(restUntil, now);
        return;
      }
      if (running.size() >= (isQuiet(now) ? AT_ONCE_WHEN_QUIET : atOnce)) {
        wakeAt(running.iterator().next().grantedAt + LONGEST_STEP, now);
        return;
      }
      Permit permit = takeNext();
      permit.granted = true;
      permit.grantedAt = now;
      running.add(permit);
      permit.context.runOnContext(there -> permit.onGranted.handle(permit));
    }
  }

  private Permit takeNext() {
    Set<Permit> ofSale = waiting.values().iterator().next();
    Permit permit = ofSale.iterator().next();
    ofSale.remove(permit);
    waiting.remove(permit.sale);
    if (!ofSale.isEmpty()) {
      waiting.put(permit.sale, ofSale);
    }
    return permit;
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
