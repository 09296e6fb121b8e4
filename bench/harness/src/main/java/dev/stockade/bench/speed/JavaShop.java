package dev.stockade.bench.speed;

import dev.stockade.client.Call;
import dev.stockade.client.Cart;
import dev.stockade.client.Outcome;
import dev.stockade.client.Purchase;
import dev.stockade.client.SaleClient;
import dev.stockade.client.Stockade;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Buys as fast as it can. It may use only what the released client has too. */
public final class JavaShop {
  private final Stockade stockade;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
          });

  public JavaShop(String url, String key) {
    stockade = Stockade.builder(url).key(key).build();
  }

  /** Returns the number of purchases. Any outcome but success ends it with an exception. */
  public long buy(String saleId, int inFlight, boolean blocking, Duration duration) {
    SaleClient sale = stockade.sale(saleId);
    AtomicLong buyers = new AtomicLong();
    Supplier<Call<Purchase>> next =
        () -> sale.buy(new Cart().item(saleId, 1).buyer("b" + buyers.incrementAndGet()));
    long end = System.nanoTime() + duration.toNanos();
    BooleanSupplier over = () -> System.nanoTime() - end >= 0;
    Stream.generate(() -> blocking ? onAThread(next, over) : inAChain(next, over))
        .limit(inFlight)
        .toList()
        .forEach(CompletableFuture::join);
    return buyers.get();
  }

  private CompletableFuture<Void> onAThread(Supplier<Call<Purchase>> next, BooleanSupplier over) {
    return CompletableFuture.runAsync(
        () -> {
          while (!over.getAsBoolean()) {
            next.get().send().orElseThrow();
          }
        },
        threads);
  }

  private static CompletableFuture<Void> inAChain(
      Supplier<Call<Purchase>> next, BooleanSupplier over) {
    return over.getAsBoolean()
        ? CompletableFuture.completedFuture(null)
        : next.get()
            .sendAsync()
            .thenAccept(Outcome::orElseThrow)
            .thenCompose(bought -> inAChain(next, over));
  }
}
