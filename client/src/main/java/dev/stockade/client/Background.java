package dev.stockade.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Timers and callbacks for all clients, on daemon threads that end when idle. */
final class Background {
  private static final ExecutorService WORKERS = Executors.newCachedThreadPool(Background::daemon);
  private static final ScheduledThreadPoolExecutor CLOCK = clock();
  private static final long TICK_NANOS = MILLISECONDS.toNanos(50);
  private static final AtomicBoolean tickPending = new AtomicBoolean();

  private Background() {}

  interface Timer {
    void cancel();
  }

  static void run(Runnable task) {
    WORKERS.execute(task);
  }

  /**
   * Runs the tasks of a concurrent queue, starting on this thread. Each thread calls one more to
   * help, so that quick tasks share a few threads and a task that blocks delays no other.
   */
  static void runAll(Queue<Runnable> tasks) {
    Runnable task = tasks.poll();
    if (!tasks.isEmpty()) {
      run(() -> runAll(tasks));
    }
    for (; task != null; task = tasks.poll()) {
      task.run();
    }
  }

  /** Runs the task later, on a thread where it may block without delaying other timers. */
  static Timer after(long nanos, Runnable task) {
    // A timer that becomes the earliest wakes the clock's thread, and most are cancelled at once.
    // With a tick ahead of them, that thread wakes once for each tick and not for each request.
    if (tickPending.compareAndSet(false, true)) {
      var unused = CLOCK.schedule(() -> tickPending.set(false), TICK_NANOS, NANOSECONDS);
    }
    ScheduledFuture<?> scheduled = CLOCK.schedule(() -> run(task), nanos, NANOSECONDS);
    return () -> scheduled.cancel(false);
  }

  private static ScheduledThreadPoolExecutor clock() {
    ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(1, Background::daemon);
    clock.setRemoveOnCancelPolicy(true);
    clock.setKeepAliveTime(60, SECONDS);
    clock.allowCoreThreadTimeOut(true);
    return clock;
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "stockade-client");
    thread.setDaemon(true);
    return thread;
  }
}
