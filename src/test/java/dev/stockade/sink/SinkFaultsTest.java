package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("faults")
class SinkFaultsTest {
  private static final int WAVE = 40;

  private final AtomicBoolean selling = new AtomicBoolean(true);
  private final AtomicInteger waves = new AtomicInteger();

  @Test
  void killingTheSinkAndCrashingPostgresDuringARushLosesNothing() {
    try (PostgresServer postgres = new PostgresServer();
        Rig rig = new Rig(RedisServer.shared().url(), postgres.newDatabase())) {
      SaleApi sale = rig.api.newSale("{'items':[{'sku':'shoe','stock':100000000}]}");
      CompletableFuture<Void> rush = CompletableFuture.runAsync(() -> rush(sale));
      try {
        for (int kills = 0; kills < 2; kills++) {
          try (Child sink = rig.spawnSink(rig.database.url(), Loopback.freePort())) {
            awaitProgress(rig);
            sink.kill();
          }
        }
        int port = Loopback.freePort();
        try (Child sink = rig.spawnSink(rig.database.url(), port)) {
          for (int crashes = 0; crashes < 2; crashes++) {
            awaitProgress(rig);
            postgres.crash();
            Wait.until("the sale goes on, and the lag shows it", () -> lag(port) > 10 * WAVE);
            postgres.restart();
          }
          awaitProgress(rig);
          selling.set(false);
          rush.join();

          rig.assertCopied(sale);
          Wait.until("the lag is gone", () -> lag(port) == 0);
          assertThat(sink.output()).contains("Cannot use postgresql://").doesNotContain("STOPPED");
        }
      } finally {
        selling.set(false);
      }
      int quarter = waves.get() * WAVE / 4;
      assertThat(rig.database.lines("SELECT status, count(*) FROM stockade.purchases GROUP BY 1"))
          .containsExactlyInAnyOrderElementsOf(
              Stream.of("held", "cancelled", "confirmed", "refunded")
                  .map(status -> status + "|" + quarter)
                  .toList());
    }
  }

  @Test
  void salesOnOtherShardsAreCopiedWhileOneIsFrozen() {
    try (ClusterDeployment cluster = new ClusterDeployment(0, "cluster-require-full-coverage no");
        Rig rig = new Rig(cluster.url())) {
      RedisServer frozen = cluster.masterOf("_catalog");
      SaleApi sale =
          Stream.generate(() -> rig.api.newSale(Rig.SHOES))
              .filter(candidate -> cluster.masterOf(candidate.id()) != frozen)
              .findFirst()
              .orElseThrow();
      rig.startUnreadySink(rig.database.url(), "--request-timeout-millis=1500");
      rig.awaitCopy(sale);

      frozen.process().signal("STOP");
      rig.log.await("Cannot check every sale");
      sale.buyShoe("ann", null).expect("201");

      rig.awaitCopy(sale);
      frozen.process().signal("CONT");
    }
  }

  /** Of each wave, a quarter stays held, is cancelled, stays confirmed, and is refunded. */
  private void rush(SaleApi sale) {
    int quarter = WAVE / 4;
    while (selling.get()) {
      List<Answer> held = expect("201", Crowd.of(WAVE, i -> sale.buyShoeAsync("b" + i, null)));
      expect(
          "200",
          Crowd.of(
              3 * quarter,
              i -> sale.actAsync(i < 2 * quarter ? "confirm" : "cancel", held.get(i), "")));
      expect(
          "200",
          Crowd.of(
              quarter, i -> sale.actAsync("refund", held.get(i), "'restock':" + (i % 2 == 0))));
      waves.incrementAndGet();
    }
  }

  private static List<Answer> expect(String outcome, List<Answer> answers) {
    answers.forEach(answer -> answer.expect(outcome));
    return answers;
  }

  /** Waits until the copy has been seen at three different positions. */
  private static void awaitProgress(Rig rig) {
    Set<String> positions = new HashSet<>();
    Wait.until(
        "the sink is copying",
        () -> {
          positions.addAll(rig.database.lines("SELECT seq FROM stockade.sales"));
          return positions.size() >= 3;
        });
  }

  private static double lag(int managementPort) {
    return Scrape.of(new Api(managementPort)).value("stockade_sink_lag_events");
  }
}
