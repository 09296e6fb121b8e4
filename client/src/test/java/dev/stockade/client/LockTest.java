package dev.stockade.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.testkit.Wait;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class LockTest extends ServiceTest {
  private static final Duration LONG = Duration.ofMinutes(10);
  private static final Duration SHORT = Duration.ofMillis(1500);

  private final StockadeLock lock = stockade.lock(name, LONG);
  private final StockadeLock rival = client(URL).build().lock(name, LONG);

  @Test
  void isReentrantPerThreadAndFreeAfterTheLastUnlock() throws Exception {
    long fence;
    try (Lease outer = lock.acquire()) {
      fence = outer.fence();
      Lease inner = stockade.lock(name).acquire();
      assertThat(inner.fence()).isEqualTo(fence);
      inner.close();
      inner.close();

      assertThat(inner.isHeld()).isFalse();
      assertThat(lock.isHeldByCurrentThread()).isTrue();
      assertThat(inThread(lock::tryLock).get()).isFalse();
      assertThat(rival.tryLock(50, MILLISECONDS)).isFalse();
      assertThatThrownBy(CompletableFuture.runAsync(lock::unlock)::join)
          .hasCauseInstanceOf(IllegalMonitorStateException.class);
      assertThatThrownBy(CompletableFuture.runAsync(outer::close)::join)
          .hasCauseInstanceOf(IllegalMonitorStateException.class);
    }
    assertThatThrownBy(lock::unlock).isInstanceOf(IllegalMonitorStateException.class);
    assertThat(rival.tryLock()).isTrue();
    assertThat(rival.fence()).isGreaterThan(fence);
  }

  @Test
  void theWatchdogOutlastsTheTtlAndSoDoesAWaiter() throws Exception {
    FutureTask<Boolean> waiter;
    try (Lease lease = stockade.lock(name, SHORT).acquire()) {
      waiter =
          inThread(
              () -> {
                try (Lease next = stockade.lock(name, SHORT).acquire()) {
                  return next.isHeld();
                }
              });
      assertThat(rival.tryAcquire(SHORT.plusMillis(500))).isEmpty();
      assertThat(lease.isHeld()).isTrue();
    }
    assertThat(waiter.get()).isTrue();
  }

  @Test
  void renewsThroughAnotherInstanceWhenOneHangs() throws Exception {
    try (Lease lease =
        client(URL, proxy.url()).build().lock(name, Duration.ofSeconds(3)).acquire()) {
      proxy.always(FaultyProxy.HANG);
      assertThat(rival.tryAcquire(Duration.ofMillis(3200))).isEmpty();
      assertThat(proxy.paths).isNotEmpty();
      assertThat(lease.isHeld()).isTrue();
    }
  }

  @Test
  void aHolderThatIsCutOffKnowsBeforeItsSuccessorStarts() throws Exception {
    StockadeLock cutOff = client(proxy.url()).build().lock(name, SHORT);
    Lease lease = cutOff.acquire();
    CountDownLatch told = new CountDownLatch(2);
    lease.onLost(told::countDown);
    proxy.always(FaultyProxy.HANG);

    try (Lease successor = rival.acquire()) {
      assertThat(lease.isHeld()).isFalse();
      lease.onLost(told::countDown);
      told.await();
      proxy.always(FaultyProxy.PASS);
      assertThatThrownBy(cutOff::lock).isInstanceOf(LockLostException.class);
      assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
      assertThat(successor.fence()).isGreaterThan(lease.fence());
    }
    assertThat(cutOff.tryLock()).isTrue();
  }

  @Test
  void aRenewalThatNamesAnotherGrantIsALoss() throws Exception {
    Lease lease = client(proxy.url()).build().lock(name, SHORT).acquire();
    proxy.always(
        FaultyProxy.rewrite(body -> body.replace("" + lease.fence(), "" + (lease.fence() + 1))));
    Wait.until("the lease is lost", () -> !lease.isHeld());
  }

  @Test
  void unlockReportsALockThatRedisForgot() throws Exception {
    Lease lease = lock.acquire();
    CountDownLatch told = new CountDownLatch(1);
    lock.onLost(told::countDown);
    REDIS.command("FLUSHALL");

    assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
    told.await();
  }

  @Test
  void lostAnswersNeitherStrandNorLoseTheLock() throws Exception {
    proxy.next(FaultyProxy.LOSE_ANSWER, FaultyProxy.PASS, FaultyProxy.LOSE_ANSWER);
    try (Lease lease =
        client(proxy.url())
            .build()
            .lock(name, LONG)
            .tryAcquire(Duration.ofSeconds(30))
            .orElseThrow()) {
      assertThat(lease.isHeld()).isTrue();
    }
    assertThat(proxy.paths).hasSize(4);
    assertThat(rival.tryLock()).isTrue();
  }

  @Test
  void anOutageIsNotTakenForAnotherHolder() throws Exception {
    proxy.next(FaultyProxy.LOSE_ANSWER);
    assertThatThrownBy(client(proxy.url()).build().lock(name, LONG)::tryLock)
        .isInstanceOf(StockadeException.class);
    assertThat(rival.tryLock(30, SECONDS)).as("the unseen grant is given back").isTrue();
  }

  @Test
  void anInterruptEndsAnInterruptibleWaitAndLeavesNoLock() throws Exception {
    Thread caller = Thread.currentThread();
    proxy.next(
        FaultyProxy.doneBut(
            (exchange, upstream) -> {
              caller.interrupt();
              FaultyProxy.HANG.apply(exchange, upstream);
            }));
    assertThatThrownBy(client(proxy.url()).build().lock(name, LONG)::lockInterruptibly)
        .isInstanceOf(InterruptedException.class);
    assertThat(rival.tryLock(30, SECONDS)).isTrue();
  }

  @Test
  void anInterruptDuringUnlockIsKeptAndLeavesNoLock() throws Exception {
    Thread caller = Thread.currentThread();
    Lease lease = client(proxy.url()).build().lock(name, LONG).acquire();
    proxy.next(
        (exchange, upstream) -> {
          caller.interrupt();
          FaultyProxy.HANG.apply(exchange, upstream);
        });

    lease.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(rival.tryLock(30, SECONDS)).isTrue();
  }

  @Test
  void lockAndUnlockWorkOnAnInterruptedThread() {
    Thread.currentThread().interrupt();
    lock.lock();
    try {
      assertThat(lock.isHeldByCurrentThread()).isTrue();
    } finally {
      lock.unlock();
    }
    assertThat(Thread.interrupted()).isTrue();
    assertThat(rival.tryLock()).isTrue();
  }

  @Test
  void aThreadThatEndsWithoutUnlockingIsNotRenewed() throws Exception {
    assertThat(inThread(stockade.lock(name, SHORT)::tryLock).get()).isTrue();
    assertThat(rival.tryLock(30, SECONDS)).isTrue();
  }

  @Test
  void namesOfAnyScriptAreDistinctLocks() throws Exception {
    for (String odd : List.of("a/b", "a%2Fb", "a b", "a+b", "{a}?x=1#y", "支付🔒")) {
      assertThat(stockade.lock(name + odd).tryLock()).as(odd).isTrue();
      assertThat(inThread(stockade.lock(name + odd)::tryLock).get()).as(odd).isFalse();
    }
  }

  @Test
  void aNameThatWouldLeaveItsPathIsRefused() {
    assertThatThrownBy(() -> stockade.lock("..")).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> sale.getPurchase(".")).isInstanceOf(IllegalArgumentException.class);
  }

  private static <T> FutureTask<T> inThread(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }
}
