package dev.stockade.client;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** A JVM that holds a lock until it is told of its loss. Arguments: URL, key and lock name. */
final class LoneHolder {
  static final Duration TTL = Duration.ofSeconds(2);

  private LoneHolder() {}

  public static void main(String[] arguments) throws InterruptedException {
    Stockade stockade = Stockade.builder(arguments[0]).key(arguments[1]).build();
    try (Lease lease = stockade.lock(arguments[2], TTL).acquire()) {
      CountDownLatch lost = new CountDownLatch(1);
      lease.onLost(lost::countDown);
      System.out.println(lease.fence());
      lost.await();
      System.out.println("told, held: " + lease.isHeld());
    } catch (LockLostException e) {
      System.out.println("close threw");
    }
  }
}
