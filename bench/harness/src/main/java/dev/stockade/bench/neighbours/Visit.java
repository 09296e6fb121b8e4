package dev.stockade.bench.neighbours;

import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Unchecked;
import dev.stockade.bench.lab.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Neighbours at work, each client on a thread, until the visit is closed. */
final class Visit implements AutoCloseable {
  private static final Duration PACE = Duration.ofSeconds(1);
  private static final Duration STALL = Duration.ofSeconds(60);
  private static final Duration PATIENCE = Duration.ofMillis(50);

  private final Neighbourhood place;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Wire> wires = ConcurrentHashMap.newKeySet();
  private final CountDownLatch over = new CountDownLatch(1);
  private final LongAdder served = new LongAdder();
  private final LongAdder refused = new LongAdder();
  private final Set<Integer> wrongStatuses = ConcurrentHashMap.newKeySet();

  Visit(Neighbourhood place, List<Neighbour> neighbours) {
    this.place = place;
    for (Neighbour neighbour : neighbours) {
      IntStream.range(0, neighbour.clients)
          .forEach(client -> threads.execute(() -> keepComing(neighbour, client)));
    }
  }

  /** The reads that got their whole answer. */
  long served() {
    return served.sum();
  }

  /** The reads that got a 503 or a 504, or were cut off. */
  long refused() {
    return refused.sum();
  }

  /** Fails if a read got any other answer, since it then loaded nothing. */
  @Override
  public void close() {
    over.countDown();
    wires.forEach(Wire::close);
    threads.shutdown();
    Unchecked.run(() -> threads.awaitTermination(STALL.toSeconds(), TimeUnit.SECONDS));
    if (!wrongStatuses.isEmpty()) {
      throw new IllegalStateException("Neighbours were answered with " + wrongStatuses);
    }
  }

  private void keepComing(Neighbour neighbour, int client) {
    // Those who come every second are spread over it. The others come at once.
    boolean stalls = neighbour.habit == Neighbour.Habit.STALLS;
    Duration rest = stalls ? Duration.ZERO : PACE.multipliedBy(client).dividedBy(neighbour.clients);
    while (lastsAnother(rest)) {
      long began = System.nanoTime();
      ask(neighbour.habit, neighbour.request(place, client));
      rest = PACE.minusNanos(System.nanoTime() - began);
    }
  }

  private void ask(Neighbour.Habit habit, Request request) {
    boolean reads = habit == Neighbour.Habit.READS;
    try (Wire wire = reads ? Wire.to(place.service()) : Wire.narrow(place.service())) {
      wires.add(wire);
      try {
        if (!reads) {
          wire.send(request);
          lastsAnother(habit == Neighbour.Habit.STALLS ? STALL : PATIENCE);
        } else if (!isOver()) {
          count(wire.statusOf(request));
        }
      } finally {
        wires.remove(wire);
      }
    } catch (IOException cutOff) {
      refused.add(reads && !isOver() ? 1 : 0);
    }
  }

  private void count(int status) {
    switch (status) {
      case 200 -> served.increment();
      case 503, 504 -> refused.increment();
      default -> wrongStatuses.add(status);
    }
  }

  private boolean isOver() {
    return over.getCount() == 0;
  }

  private boolean lastsAnother(Duration time) {
    return !Unchecked.get(() -> over.await(time.toNanos(), TimeUnit.NANOSECONDS));
  }
}
