package dev.stockade.http.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Only lower bounds are put on time, so a busy machine cannot fail these. */
class PacerTest {
  private static final long QUICK_PURCHASE = MILLISECONDS.toNanos(1) / 10;

  private record Grant(String name, Pacer.Permit permit, long at) {}

  @AutoClose private final Vertx vertx = Vertx.vertx();
  private final Context context = vertx.getOrCreateContext();
  private final Pacer pacer = new Pacer(vertx);
  private final BlockingQueue<Grant> grants = new LinkedBlockingQueue<>();

  @Test
  void whilePurchasesAreServedALongStepIsFollowedByALongerRest() throws InterruptedException {
    request("a1");
    Grant first = next();
    vertx.timer(50).await();
    pacer.served(QUICK_PURCHASE);
    long ended = System.nanoTime();
    pacer.end(first.permit());

    request("b1");

    assertThat(next().at() - ended).isGreaterThan(MILLISECONDS.toNanos(95));
  }

  @Test
  void aStepThatHangsKeepsOthersWaitingOnlyForAWhile() throws InterruptedException {
    pacer.served(QUICK_PURCHASE);
    long asked = System.nanoTime();
    request("a1");
    request("b1");

    next();

    assertThat(next().at() - asked).isGreaterThan(MILLISECONDS.toNanos(240));
  }

  @Test
  void salesTakeTurnsHoweverManyReadsOneOfThemHas() throws InterruptedException {
    pacer.served(QUICK_PURCHASE);
    synchronized (pacer) {
      Stream.of("a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "b1").forEach(this::request);
    }

    List<String> order = new ArrayList<>();
    while (order.size() < 9) {
      Grant grant = next();
      order.add(grant.name());
      pacer.cancel(grant.permit());
    }

    assertThat(order).containsSubsequence("a1", "a2", "b1", "a7", "a8");
  }

  /** The first letter is the sale. */
  private void request(String name) {
    pacer.request(
        name.substring(0, 1),
        context,
        permit -> grants.add(new Grant(name, permit, System.nanoTime())));
  }

  private Grant next() throws InterruptedException {
    Grant grant = grants.poll(60, SECONDS);
    assertThat(grant).isNotNull();
    return grant;
  }
}
