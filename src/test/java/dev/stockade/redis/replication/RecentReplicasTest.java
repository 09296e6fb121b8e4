package dev.stockade.redis.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.redis.connection.Info;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RecentReplicasTest {
  private static final String A = "ip=10.0.0.1,port=6379,state=online,offset=7,lag=0";
  private static final String B = "ip=10.0.0.2,port=6379,state=online,offset=7,lag=0";

  private Duration now = Duration.ZERO;
  private final RecentReplicas recent = new RecentReplicas(() -> now.toNanos());

  @Test
  void aMissingReplicaCountsForSixtySeconds() {
    assertThat(countAt(0, "first", A, B)).isEqualTo(2);
    assertThat(countAt(59, "first", A)).isEqualTo(2);
    assertThat(recent.missing()).hasToString("[10.0.0.2:6379]");
    assertThat(countAt(60, "first", A)).isEqualTo(1);
  }

  @Test
  void theLastOneStopsVouchingForItsMasterBeforeItIsForgotten() {
    countAt(0, "first", A);
    countAt(56, "first");
    assertThat(recent.anyLeftAfter(Duration.ofSeconds(3))).isTrue();
    assertThat(countAt(58, "first")).isEqualTo(1);
    assertThat(recent.anyLeftAfter(Duration.ofSeconds(3))).isFalse();
  }

  @Test
  void replicasWithOneAddressOrNoneCountAndOneThatIsSyncingDoesNot() {
    assertThat(countAt(0, "first", A, A, "", B.replace("online", "wait_bgsave"))).isEqualTo(3);
  }

  @Test
  void aPromotedReplicaDoesNotWaitForItself() {
    countAt(0, "first", A, B);
    assertThat(countAt(5, "second")).isEqualTo(1);
    assertThat(countAt(6, "second", B)).isEqualTo(1);
    assertThat(countAt(61, "second", B)).isEqualTo(1);
  }

  private int countAt(int seconds, String history, String... replicas) {
    now = Duration.ofSeconds(seconds);
    StringBuilder info = new StringBuilder("\nconnected_slaves:" + replicas.length);
    for (int i = 0; i < replicas.length; i++) {
      info.append("\nslave").append(i).append(':').append(replicas[i]);
    }
    info.append("\nmaster_replid:").append(history);
    info.append("\nmaster_replid2:").append(history.equals("second") ? "first" : "0");
    recent.update(new Info(info.toString()));
    return recent.count();
  }
}
