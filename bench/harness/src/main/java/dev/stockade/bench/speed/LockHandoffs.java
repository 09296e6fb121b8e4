package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Http;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Service;
import dev.stockade.client.Stockade;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/**
 * Sixteen threads, on two clients, that all want the same lock and do nothing while they hold it.
 */
final class LockHandoffs {
  private static final int WORKERS = 16;
  private static final String NAME = "contended";

  private record Entrant(String name, List<? extends Lock> clients) {}

  private record Rate(double grants, double handoffs) {}

  private final AtomicReference<@Nullable Thread> holder = new AtomicReference<>();
  private final AtomicReference<@Nullable Thread> lastHolder = new AtomicReference<>();
  private final AtomicLong grants = new AtomicLong();
  private final AtomicLong handoffs = new AtomicLong();

  private LockHandoffs() {}

  static Result run(Stage stage) {
    Service service = stage.field().stockade().stockade().service();
    RedisServer redis = RedisServer.start(stage.lab());
    Entrant ours =
        new Entrant("Stockade's Java client", List.of(stockade(service), stockade(service)));
    Entrant theirs =
        new Entrant(
            "Redisson's RLock",
            List.of(redisson(stage.lab(), redis), redisson(stage.lab(), redis)));
    List.of(ours, theirs)
        .forEach(entrant -> new LockHandoffs().contend(entrant, stage.newJvmWarmUpSeconds()));
    Function<Entrant, Supplier<Rate>> turn =
        entrant -> () -> new LockHandoffs().contend(entrant, stage.settings().seconds);
    return new Comparison<>(
            stage.settings().rounds, ours.name, turn.apply(ours), theirs.name, turn.apply(theirs))
        .row("Handoffs/s", 0, Rate::handoffs)
        .row("Grants/s", 0, Rate::grants)
        .result();
  }

  private static Lock stockade(Service service) {
    return Stockade.builder(service.uri("").toString()).key(Http.SHOP_KEY).build().lock(NAME);
  }

  private static Lock redisson(Lab lab, RedisServer redis) {
    Config config = new Config();
    config.useSingleServer().setAddress(redis.url());
    RedissonClient client = Redisson.create(config);
    lab.onClose(client::shutdown);
    return client.getLock(NAME);
  }

  private Rate contend(Entrant entrant, int seconds) {
    long start = System.nanoTime();
    long end = start + TimeUnit.SECONDS.toNanos(seconds);
    IntStream.range(0, WORKERS)
        .mapToObj(worker -> entrant.clients.get(worker % entrant.clients.size()))
        .map(
            lock ->
                CompletableFuture.runAsync(() -> work(lock, end), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    double elapsed = (System.nanoTime() - start) / 1e9;
    return new Rate(grants.get() / elapsed, handoffs.get() / elapsed);
  }

  private void work(Lock lock, long end) {
    Thread self = Thread.currentThread();
    while (System.nanoTime() - end < 0) {
      lock.lock();
      try {
        if (!holder.compareAndSet(null, self)) {
          throw new IllegalStateException("Two threads held the lock at once");
        }
        grants.incrementAndGet();
        if (!self.equals(lastHolder.getAndSet(self))) {
          handoffs.incrementAndGet();
        }
        holder.set(null);
      } finally {
        lock.unlock();
      }
    }
  }
}
