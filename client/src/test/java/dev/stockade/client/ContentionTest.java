package dev.stockade.client;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Jvm;
import dev.stockade.testkit.RedisProcess;
import dev.stockade.testkit.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Sixteen workers in two JVMs, through two instances, increment a counter under one lock. */
@Timeout(300)
class ContentionTest {
  private static final int INCREMENTS_PER_PHASE = 100;

  private final Servers servers = new Servers();
  private final Path folder = Child.scratch("counter-");
  private final List<Child> jvms = new ArrayList<>();

  @AfterEach
  void stopAll() {
    jvms.forEach(Child::close);
    servers.close();
  }

  @Test
  void noUpdateIsLost() throws IOException {
    startWorkers(servers.instances(2, "--redis", servers.redis().url()));
    awaitProgress();
    assertNoUpdateWasLost();
  }

  @Test
  @Tag("faults")
  void noUpdateIsLostInASentinelFailover() throws IOException {
    RedisProcess master = servers.redis();
    startWorkers(servers.instances(2, "--redis", superviseWithSentinels(master)));
    awaitProgress();

    master.process().kill();

    awaitProgress();
    assertNoUpdateWasLost();
  }

  @Test
  @Tag("faults")
  void noUpdateIsLostWithTwoOfFiveServersKilled() throws IOException {
    countWhileAQuorumFails(Child::kill);
  }

  @Test
  @Tag("faults")
  void noUpdateIsLostWithTwoOfFiveServersFrozen() throws IOException {
    countWhileAQuorumFails(Child::freeze);
  }

  private void countWhileAQuorumFails(Consumer<Child> fault) throws IOException {
    List<RedisProcess> quorum = Stream.generate(servers::redis).limit(5).toList();
    String quorumUrls = quorum.stream().map(RedisProcess::url).collect(joining(","));
    List<String> urls =
        servers.instances(2, "--redis", servers.redis().url(), "--lock-quorum", quorumUrls);
    startWorkers(urls);
    awaitProgress();

    fault.accept(quorum.get(0).process());
    fault.accept(quorum.get(1).process());
    awaitProgress();
    assertNoUpdateWasLost();

    fault.accept(quorum.get(2).process());
    assertThatThrownBy(Stockade.at(urls.get(0)).lock("free")::tryLock)
        .as("with three down, no lock is granted")
        .hasMessageContaining("503 unavailable");
  }

  /** Gives the master two replicas and three Sentinels, and returns their URL. */
  private String superviseWithSentinels(RedisProcess master) {
    String where = Servers.HOST + " " + master.port();
    for (int i = 0; i < 2; i++) {
      RedisProcess replica = servers.redis("replicaof " + where);
      Wait.until(
          "the replica is in step",
          () -> replica.command("INFO replication").contains("link_status:up"));
    }
    String[] configuration = {
      "sentinel monitor shop " + where + " 2",
      "sentinel down-after-milliseconds shop 2000",
      "sentinel failover-timeout shop 5000"
    };
    List<RedisProcess> sentinels =
        Stream.generate(() -> servers.sentinel(configuration)).limit(3).toList();
    for (RedisProcess sentinel : sentinels) {
      Wait.until(
          "the Sentinel knows the others",
          () -> sentinel.command("INFO sentinel").contains("slaves=2,sentinels=3"));
    }
    return sentinels.stream()
        .map(RedisProcess::address)
        .collect(joining(",", "redis-sentinel://", "/shop"));
  }

  private void startWorkers(List<String> urls) throws IOException {
    Files.writeString(folder.resolve(CountingWorkers.COUNTER), "0");
    Files.createFile(folder.resolve(CountingWorkers.FENCES));
    for (int i = 0; i < 2; i++) {
      jvms.add(
          new Child(
              Jvm.QUICK.main(CountingWorkers.class, folder.toString(), urls.get(0), urls.get(1))));
    }
  }

  /** Waits for more increments, among which are some of each JVM. */
  private void awaitProgress() throws IOException {
    int before = grants().size();
    Wait.until(
        "both JVMs have counted on",
        () -> {
          List<Grant> since = grants().stream().skip(before).toList();
          return !jvms.stream().allMatch(jvm -> jvm.handle().isAlive())
              || (since.size() >= INCREMENTS_PER_PHASE
                  && since.stream().map(Grant::process).distinct().count() == jvms.size());
        });
    jvms.forEach(Child::assertAlive);
  }

  private void assertNoUpdateWasLost() throws IOException {
    int increments = jvms.stream().map(Child::finish).mapToInt(Integer::parseInt).sum();
    assertThat(folder.resolve(CountingWorkers.COUNTER)).hasContent(Integer.toString(increments));
    assertThat(grants().stream().map(Grant::fence).toList())
        .hasSize(increments)
        .isSorted()
        .doesNotHaveDuplicates();
  }

  private record Grant(long fence, String process) {}

  private List<Grant> grants() throws IOException {
    String text = Files.readString(folder.resolve(CountingWorkers.FENCES));
    // The last line may be half written.
    return text.substring(0, text.lastIndexOf('\n') + 1)
        .lines()
        .map(line -> line.split(" ", 2))
        .map(words -> new Grant(Long.parseLong(words[0]), words[1]))
        .toList();
  }
}
