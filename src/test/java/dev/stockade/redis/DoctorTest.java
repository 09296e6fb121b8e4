package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.app.Main;
import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.RedisServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code stockade doctor} finds, and its exit status. */
class DoctorTest {
  @AutoClose final Log log = new Log();

  @Test
  void risksAreWarningsAndNoKeyIsLeft() {
    try (RedisServer redis =
        RedisServer.start("maxmemory 100mb", "maxmemory-policy volatile-lru")) {
      assertThat(doctor(0, redis.url()))
          .contains("no append-only file", "Remedy: set appendonly yes", "can evict held locks")
          .endsWith("Stockade can sell.\n");
      assertThat(redis.call("dbsize").toInteger()).isZero();
    }
  }

  @Test
  void aUserWithoutChannelsCanSell() {
    try (RedisServer redis = RedisServer.start("user default on nopass ~* resetchannels +@all")) {
      assertThat(doctor(0, redis.url())).contains("refuses PUBLISH", "a lock's waiters");
    }
  }

  @Test
  void waitingForAllOfNoReplicasIsAWarning() {
    assertThat(doctor(0, RedisServer.shared().url(), "--wait-replicas=all"))
        .contains("has no replica")
        .doesNotContain("reach the replicas");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rename-command WAIT ""               | 1   | does not run WAIT   | --wait-replicas 0
          rename-command EVAL ""               | 0   | Lua scripts         | allow EVAL
          maxmemory-policy allkeys-lru         | 0   | could evict a sale  | noeviction
          maxmemory 1                          | 0   | OOM                 | raise its maxmemory
          min-replicas-to-write 1              | 0   | NOREPLICAS          | bring its replicas back
          user default on nopass ~* &* +@all -rpush | 0 | rpush            | ACL user
          requirepass hunter2                  | 0   | NOAUTH              | Remedy
          appendonly yes                       | 1   | not reach enough    | lower --wait-replicas
          """)
  void whatStopsSalesIsAFailureWithARemedy(
      String configuration, String waitReplicas, String cause, String remedy) {
    try (RedisServer redis = RedisServer.start(configuration)) {
      assertThat(
              doctor(
                  1, redis.url(), "--wait-replicas", waitReplicas, "--request-timeout-millis=300"))
          .contains(cause, remedy)
          .endsWith("Stockade CANNOT sell.\n");
    }
  }

  @Test
  void sentinelsAreAskedForTheMasterAndItsReplicas() {
    try (RedisServer master = RedisServer.start();
        RedisServer replica =
            RedisServer.start("replicaof " + Loopback.HOST + " " + master.port());
        RedisServer sentinel =
            RedisServer.sentinel(
                "sentinel monitor main " + Loopback.HOST + " " + master.port() + " 1")) {
      master.awaitReplicas(1);
      String url = "redis-sentinel://" + sentinel.address();

      assertThat(doctor(0, url + "/main"))
          .contains(master.address() + ": its writes reach the replicas")
          .doesNotContain(replica.address());
      assertThat(doctor(1, url + "/misspelt", "--request-timeout-millis=300"))
          .contains("No such master", "names a master");
    }
  }

  @Test
  void everyShardOfAClusterIsTried() {
    try (ClusterDeployment redis = new ClusterDeployment(0)) {
      RedisServer full = redis.nodes().get(2);
      full.call("config", "set", "maxmemory", 1);

      assertThat(doctor(1, redis.url()))
          .contains(redis.nodes().get(0).address() + ": it runs what Stockade needs")
          .contains(redis.nodes().get(1).address() + ": it runs what Stockade needs")
          .contains(full.address() + ": refuses calls (OOM");
    }
  }

  @Test
  void slotsWithoutAMasterAreAFailure() {
    try (RedisServer node =
        RedisServer.start(
            "cluster-enabled yes",
            "cluster-port " + Loopback.freePort(),
            "cluster-require-full-coverage no")) {
      node.call("cluster", "addslotsrange", 0, 15_999);

      assertThat(doctor(1, "redis-cluster://" + node.address()))
          .contains("384 of the cluster's slots have no master");
    }
  }

  @Test
  void aServerThatIsDownIsAFailureThatShowsNoPassword() {
    assertThat(doctor(1, "redis://:hunter2@" + Loopback.HOST + ":" + Loopback.freePort()))
        .contains("Connection refused")
        .doesNotContain("hunter2");
  }

  @Test
  void postgresIsCheckedWhenItIsNamed() {
    String redis = RedisServer.shared().url();
    String database = PostgresServer.shared().newDatabase().url();

    assertThat(doctor(0, redis, "--postgres", database)).endsWith("A sink can copy.\n");
    assertThat(doctor(1, redis, "--postgres", database + "_misspelt"))
        .contains("Stockade can sell.", "does not exist")
        .endsWith("A sink CANNOT copy.\n");
  }

  static String doctor(int expectedStatus, String url, String... flags) {
    StringWriter output = new StringWriter();
    String[] arguments =
        Stream.concat(Stream.of("doctor", "--log-level=error", "--redis", url), Stream.of(flags))
            .toArray(String[]::new);
    int status =
        Main.commandLine(Map.of("STOCKADE_ALLOW_VOLATILE_REDIS", "true"))
            .setOut(new PrintWriter(output, true))
            .setErr(new PrintWriter(output, true))
            .execute(arguments);
    assertThat(status).as(output.toString()).isEqualTo(expectedStatus);
    return output.toString();
  }
}
