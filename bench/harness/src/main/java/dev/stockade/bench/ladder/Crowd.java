package dev.stockade.bench.ladder;

import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Http;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Unchecked;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * Buyers who each want one unit. One who gets an error, or no answer, sends the same request to the
 * next instance until the answer is yes or no.
 */
final class Crowd implements AutoCloseable {
  static final int CONNECTIONS = 100;
  private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

  private final ExecutorService connections = Executors.newFixedThreadPool(CONNECTIONS);
  private final List<CompletableFuture<Void>> buyers = new ArrayList<>();
  private final AtomicInteger bought = new AtomicInteger();
  private final AtomicInteger answered = new AtomicInteger();
  private final Sale sale;

  Crowd(Sale sale) {
    this.sale = sale;
  }

  int size() {
    return buyers.size();
  }

  /** The name of the buyer who will be sent next. */
  String nextBuyer() {
    return sale.id() + "-buyer-" + size() + "-";
  }

  /** Sends more buyers, to the instances in turn, and tells whether all of them are done. */
  BooleanSupplier send(int count, List<Seller> instances) {
    int first = size();
    for (int i = 0; i < count; i++) {
      String buyer = nextBuyer();
      int turn = i;
      buyers.add(
          CompletableFuture.runAsync(
              () -> Unchecked.run(() -> buy(buyer, instances, turn)), connections));
    }
    return CompletableFuture.allOf(
            buyers.subList(first, size()).toArray(CompletableFuture<?>[]::new))
        ::isDone;
  }

  private void buy(String buyer, List<Seller> instances, int firstTurn)
      throws InterruptedException {
    for (int turn = firstTurn; ; turn++) {
      int status;
      try {
        status = Http.purchase(instances.get(turn % instances.size()).purchases(sale), sale, buyer);
      } catch (IOException noAnswer) {
        status = 503;
      }
      if (status == 200 || status == 201) {
        bought.incrementAndGet();
        break;
      } else if (status == 409) {
        break;
      } else if (status < 500) {
        throw new IllegalStateException("A purchase was answered with " + status);
      }
      Thread.sleep(RETRY_PAUSE.toMillis());
    }
    answered.incrementAndGet();
  }

  /** Waits until every buyer has an answer, or until nobody has had one for so long. */
  Outcome outcome(Duration patience) {
    boolean moving = true;
    while (moving && answered.get() < size()) {
      int before = answered.get();
      moving = Await.within(patience, () -> answered.get() > before);
    }
    buyers.stream()
        .filter(CompletableFuture::isCompletedExceptionally)
        .forEach(CompletableFuture::join);
    return new Outcome(sale.stockPerItem(), bought.get(), size() - answered.get());
  }

  @Override
  public void close() {
    connections.shutdownNow();
  }
}
