package dev.stockade.bench.lab;

import dev.stockade.bench.lab.Latencies.Timed;
import dev.stockade.bench.lab.Wire.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Requests that fall due at a fixed rate, however slowly they are served. Each is timed from when
 * it was due, so a stall counts against all that it held up.
 */
public record Arrivals(Service service, int connections, double perSecond) {
  /** Time for the connections' threads to start before the first request is due. */
  private static final long LEAD_NANOS = 100_000_000;

  /** A light load, to see how long its requests take beside something else. */
  public static Arrivals probe(Service service) {
    return new Arrivals(service, 32, 500);
  }

  public Latencies send(int count, IntFunction<Request> request) {
    return new Run(request).sendWhile(number -> number < count);
  }

  /** Sends all that fall due until the work has ended. */
  public Latencies during(Runnable work, IntFunction<Request> request) {
    Run run = new Run(request);
    CompletableFuture<Long> end = new CompletableFuture<>();
    CompletableFuture<Latencies> latencies =
        Await.inBackground(() -> run.sendWhile(n -> !end.isDone() || run.due(n) - end.join() < 0));
    try {
      sleepUntil(run.start);
      work.run();
    } finally {
      end.complete(System.nanoTime());
    }
    return latencies.join();
  }

  private static void sleepUntil(long nanoTime) {
    for (long left; (left = nanoTime - System.nanoTime()) > 0; ) {
      LockSupport.parkNanos(left);
    }
  }

  private final class Run {
    private final IntFunction<Request> request;
    private final AtomicInteger next = new AtomicInteger();
    private final List<Wire> wires =
        Stream.generate(() -> Unchecked.get(() -> Wire.to(service))).limit(connections).toList();
    private final long start = System.nanoTime() + LEAD_NANOS;

    Run(IntFunction<Request> request) {
      this.request = request;
    }

    long due(int number) {
      return start + (long) (number * 1e9 / perSecond);
    }

    Latencies sendWhile(IntPredicate wanted) {
      List<CompletableFuture<List<Timed>>> senders =
          wires.stream().map(wire -> Await.inBackground(() -> sendOn(wire, wanted))).toList();
      return new Latencies(senders.stream().flatMap(sender -> sender.join().stream()).toList());
    }

    private List<Timed> sendOn(Wire wire, IntPredicate wanted) {
      List<Timed> timed = new ArrayList<>();
      try (wire) {
        for (int number = next.getAndIncrement();
            wanted.test(number);
            number = next.getAndIncrement()) {
          sleepUntil(due(number));
          if (wanted.test(number)) {
            Reply reply = wire.exchange(request.apply(number));
            timed.add(new Timed(reply.status(), (System.nanoTime() - due(number)) / 1e6));
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return timed;
    }
  }
}
