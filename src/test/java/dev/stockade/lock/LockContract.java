package dev.stockade.lock;

import static dev.stockade.lock.LockApi.LONG;
import static dev.stockade.lock.LockApi.fence;
import static dev.stockade.lock.LockApi.validMillis;
import static dev.stockade.lock.LockDeployment.looksAtHeldLocks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What locks promise, whether one Redis keeps them or a quorum. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LockContract {
  final LockDeployment deployment;
  LockApi lock;
  LockApi elsewhere;

  LockContract(int servers) {
    deployment = new LockDeployment(servers);
  }

  @BeforeEach
  void nameALock() {
    lock = LockApi.fresh(deployment.api(0));
    elsewhere = lock.through(deployment.api(1));
  }

  @AfterAll
  void stop() {
    deployment.close();
  }

  @Test
  void onlyTheOwnerRenewsOrReleases() {
    long fence = hold("owner");

    elsewhere.acquire("other").expect("409 lock-held");
    elsewhere.renew("other", 100).expect("409 lock-lost");
    assertThat(elsewhere.release("other")).isFalse();
    assertThat(validMillis(lock.get())).isGreaterThan(LONG / 2);

    Answer renewed = elsewhere.renew("owner", 2 * LONG);
    assertThat(fence(renewed)).isEqualTo(fence);
    assertThat(validMillis(renewed)).isBetween(LONG, 2 * LONG);
    assertThat(elsewhere.release("owner")).isTrue();
    assertThat(elsewhere.release("owner")).isFalse();
    elsewhere.renew("owner", LONG).expect("409 lock-lost");
    assertThat(fence(elsewhere.acquire("other"))).isGreaterThan(fence);
  }

  @Test
  void readingShowsTheGrantButNotItsToken() {
    assertThat(lock.get().json())
        .isEqualTo(
            JsonObject.of("name", lock.name(), "held", false, "fence", null, "validMillis", 0));

    long fence = hold("secret");

    Answer held = elsewhere.get();
    assertThat(held.json().fieldNames()).containsExactly("name", "held", "fence", "validMillis");
    assertThat(held.json().getBoolean("held")).isTrue();
    assertThat(fence(held)).isEqualTo(fence);
    assertThat(validMillis(held)).isBetween(LONG / 2, LONG);
  }

  @Test
  void aRetryAnswersTheSameGrantNotRenewed() {
    long fence = hold("owner");

    Answer again = elsewhere.acquire("owner", 6 * LONG, 0).await();

    assertThat(fence(again)).isEqualTo(fence);
    assertThat(validMillis(again)).isLessThanOrEqualTo(LONG);
  }

  @Test
  void aRetryDoesNotQueueBehindItsOwnLock() {
    long fence = hold("owner");
    Future<Answer> waiter = lock.queue("waiter");

    assertThat(fence(lock.await("owner").await())).isEqualTo(fence);

    lock.release("owner");
    waiter.await().expect("200");
  }

  @Test
  void aRetryFindsItsGrantThoughTheInstanceBelievesInAnEarlierHolder() {
    hold("earlier");
    Future<Answer> waiter = lock.queue("waiter");
    Wait.until("the line has looked", () -> looksAtHeldLocks(deployment.servers().get(0)) > 0);
    deployment.servers().forEach(server -> server.call("hset", lock.key(), "token", "owner"));

    lock.acquire("owner", LONG, 1).await().expect("200");

    lock.release("owner");
    waiter.await().expect("200");
  }

  @Test
  void aLineThatNeverEmptiesDoesNotKeepTheLockFromAnotherInstance() {
    hold("owner");
    Future<Answer> outsider =
        elsewhere.queue("outsider").andThen(won -> elsewhere.releaseSoon("outsider"));
    List<Future<?>> workers =
        IntStream.range(0, 6).<Future<?>>mapToObj(i -> takeTurnsUntil(outsider)).toList();
    lock.awaitWaiters(6);

    lock.release("owner");

    outsider.await().expect("200");
    Future.all(workers).await();
  }

  @Test
  void noTwoOfACrowdWin() {
    List<Answer> answers =
        Crowd.of(20, i -> lock.through(deployment.api(i % 2)).acquire("t" + i, LONG, 300));

    assertThat(answers).extracting(Answer::outcome).isSubsetOf("200", "409 lock-held");
    // On a slow machine, a quorum's votes can stay split for the whole wait.
    assertThat(answers).filteredOn(answer -> answer.status() == 200).hasSizeLessThan(2);
  }

  @Test
  void aHolderPastItsTtlCannotTouchItsSuccessor() {
    long stale = hold("stalled");
    Future<Answer> successor = elsewhere.queue("successor");
    lock.renew("stalled", 100);

    long fence = fence(successor.await());

    assertThat(fence).isGreaterThan(stale);
    lock.renew("stalled", 100).expect("409 lock-lost");
    assertThat(lock.release("stalled")).isFalse();
    assertThat(fence(lock.get())).isEqualTo(fence);
    assertThat(validMillis(lock.get())).isGreaterThan(LONG / 2);
  }

  @Test
  void releasedAndExpiredLocksLeaveNoKey() {
    hold("released");
    lock.release("released");
    new LockApi(lock.api(), lock.name() + "-expired").acquire("dead", 100, 0).await();

    for (RedisServer server : deployment.servers()) {
      Wait.until("no key is left", () -> server.call("keys", "*" + lock.name() + "*").size() == 0);
    }
  }

  @Test
  void fencesRiseAfterRedisHasLostItsData() {
    long before = hold("first");
    deployment.servers().forEach(server -> server.call("flushall"));

    assertThat(fence(lock.acquire("second"))).isGreaterThan(before);
  }

  @Test
  void fencesRiseWhileTheClockIsBehindThem() {
    long ahead = hold("first") + 3_600_000_000L;
    lock.release("first");
    deployment.servers().forEach(server -> server.call("set", counterKey(), ahead));

    assertThat(fence(lock.acquire("second"))).isEqualTo(ahead + 1);

    deployment.servers().forEach(server -> server.call("flushall"));
  }

  @Test
  void aReleaseWakesAWaiterOnAnotherInstanceEvenAfterItsSubscriptionBroke() {
    awaitAHandoffByMessage();
    deployment.servers().forEach(server -> server.call("client", "kill", "type", "pubsub"));
    // A new subscription makes the line look once, which could pass for a message.
    awaitAHandoffByMessage();
    awaitAHandoffByMessage();
  }

  @Test
  void waitersOnOneInstanceAreServedInOrder() {
    hold("t0");
    List<Future<Answer>> line =
        IntStream.rangeClosed(1, 6).mapToObj(i -> elsewhere.queue("t" + i)).toList();

    for (int i = 0; i < line.size(); i++) {
      assertThat(elsewhere.release("t" + i)).isTrue();
      Future.any(line.subList(i, line.size())).await();
      assertThat(line.get(i).isComplete()).as("waiter %d is next", i + 1).isTrue();
      line.get(i).await().expect("200");
    }
  }

  @Test
  void manyWaitersCostRedisOneLookEachAndThenOneASecond() {
    hold("owner");
    RedisServer server = deployment.servers().get(0);
    long before = looksAtHeldLocks(server);
    long started = System.nanoTime();

    List<Answer> answers = Crowd.of(30, i -> lock.acquire("t" + i, LONG, 1_200));

    long looks = looksAtHeldLocks(server) - before;
    long seconds = (System.nanoTime() - started) / 1_000_000_000;
    assertThat(answers).extracting(Answer::outcome).containsOnly("409 lock-held");
    assertThat(looks).isLessThanOrEqualTo(30 + seconds + deployment.servers().size());
  }

  @Test
  void aWaiterThatDisconnectsGivesUpItsPlace() throws IOException {
    hold("owner");
    waitAndHangUp();
    lock.awaitWaiters(0);

    lock.release("owner");

    lock.acquire("next").expect("200");
  }

  @Test
  void aGrantWhoseCallerLeftMeanwhileIsGivenBack() throws IOException {
    deployment.servers().forEach(server -> server.call("client", "pause", 60_000, "write"));
    try {
      waitAndHangUp();
    } finally {
      deployment.servers().forEach(server -> server.call("client", "unpause"));
    }
    lock.awaitWaiters(0);

    elsewhere.await("next").await().expect("200");
  }

  @Test
  void waitersLeaveRoomForTheHolderAndAreSentOnAtShutdown() {
    hold("owner");
    List<Future<Answer>> waiters;
    try (Instance small = deployment.startInstance("--max-in-flight=4")) {
      LockApi crowded = lock.through(small.api());
      waiters = List.of(crowded.queue("first"), crowded.queue("second"));

      crowded.await("third").await().expect("503 overloaded");
      crowded.renew("owner", LONG).expect("200");
    }
    waiters.forEach(waiter -> waiter.await().expect("503 unavailable"));
  }

  /** Takes the lock on every server, and returns its fence. */
  long hold(String token) {
    long fence = fence(lock.acquire(token));
    deployment.awaitEverywhere(lock, true);
    return fence;
  }

  String counterKey() {
    return new LockKeys("stockade").fenceCounter(lock.name());
  }

  /** The wait ends before the line would look again by itself, so only a message can win it. */
  private void awaitAHandoffByMessage() {
    Wait.until(
        "a release wakes a waiter",
        () -> {
          nameALock();
          hold("owner");
          List<RedisServer> servers = deployment.servers();
          List<Long> before = servers.stream().map(LockDeployment::looksAtHeldLocks).toList();
          Future<Answer> waiter = elsewhere.acquire("waiter", LONG, 900);
          Wait.until(
              "the waiter was refused",
              () ->
                  IntStream.range(0, servers.size())
                      .allMatch(i -> looksAtHeldLocks(servers.get(i)) > before.get(i)));
          lock.release("owner");
          return waiter.await().status() == 200;
        });
  }

  private Future<Void> takeTurnsUntil(Future<?> end) {
    String token = Ids.random();
    return end.isComplete()
        ? Future.succeededFuture()
        : lock.await(token)
            .compose(granted -> lock.releaseSoon(token))
            .compose(released -> takeTurnsUntil(end));
  }

  private void waitAndHangUp() throws IOException {
    try (Socket socket =
        lock.postRaw("acquire", JsonObject.of("ttlMillis", LONG, "waitMillis", 60_000))) {
      lock.awaitWaiters(1);
      socket.shutdownOutput();
      assertThat(socket.getInputStream().read()).as("the instance hangs up too").isEqualTo(-1);
    }
  }
}
