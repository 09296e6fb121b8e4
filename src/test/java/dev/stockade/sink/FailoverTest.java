package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.sink.Rig.Ending;
import dev.stockade.sink.Rig.RunningSink;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A master loses its latest writes, by taking on the data of a replica that had fallen behind. */
class FailoverTest {
  private static final String LOSSY = "--wait-replicas=0";

  @AutoClose private final RedisServer master = RedisServer.start();
  @AutoClose private final RedisServer replica = RedisServer.start();

  @AutoClose
  private final Rig rig =
      new Rig(master.url(), PostgresServer.shared().newDatabase(), "failover", LOSSY);

  private final SaleApi sale = rig.api.newSale(Rig.SHOES);

  @ParameterizedTest(name = "one event is lost, and {0} follow")
  @ValueSource(ints = {0, 1, 2})
  void aFeedThatNoLongerMatchesStopsThatSaleAlone(int reissued) {
    SaleApi other = rig.api.newSale(Rig.SHOES);
    RunningSink first = startSink();
    copyData(master, replica);
    Answer lost = sale.buyShoe("lost", null).expect("201");
    rig.awaitCopy(sale);
    first.stop();
    failOver();
    sale.buyShoe("refused", null).expect("409 sale-paused");
    sale.patch("{'paused':false}").expect("200");
    for (int i = 0; i < reissued; i++) {
      sale.buyShoe("later", null).expect("201");
    }

    RunningSink sink = startSink();

    sink.awaitMetric("sales_stopped", 1);
    rig.log.await("ERROR STOPPED copying sale " + sale.id());
    sale.buyShoe("after the stop", null).expect("201");
    other.buyShoe("ann", null).expect("201");
    rig.awaitCopy(other);
    assertThat(buyers()).containsExactly("lost");
    Ending audit = rig.audit(sale, "--postgres", rig.database.url());
    assertThat(audit.status()).isEqualTo(1);
    assertThat(audit.output())
        .contains("the sink has stopped copying it")
        .contains("purchase " + lost.text("id") + " is held in PostgreSQL by event 2");
    assertThat(rig.log.linesWith("STOPPED")).hasSize(1);

    rig.database.query("DELETE FROM stockade.sales WHERE id = $1", sale.id());
    rig.assertCopied(sale);
    sink.awaitMetric("sales_stopped", 0);
    assertThat(buyers()).hasSize(reissued + 1).doesNotContain("lost");
  }

  @Test
  void aDeletionThatIsUndoneIsUndoneInTheCopy() {
    startSink();
    rig.awaitCopy(sale);
    copyData(master, replica);
    rig.api.delete(sale.path()).expect("204");
    awaitDeleted(true);

    failOver();

    awaitDeleted(false);
  }

  @Test
  void withWaitReplicasNothingIsCopiedThatAFailoverCouldTakeBack() {
    sale.buyShoe("ann", null).expect("201");

    rig.startUnreadySink(rig.database.url(), "--wait-replicas=1", "--request-timeout-millis=3000");

    rig.log.await("Too few Redis replicas");
    assertThat(rig.database.query("SELECT FROM pg_namespace WHERE nspname = 'stockade'")).isEmpty();
    replica.call("replicaof", Loopback.HOST, master.port());
    rig.awaitCopy(sale);
  }

  private RunningSink startSink() {
    RunningSink sink = rig.startUnreadySink(rig.database.url(), LOSSY);
    sink.management().awaitReady();
    return sink;
  }

  private void failOver() {
    copyData(replica, master);
    Wait.until("the service is back", () -> rig.api.get(sale.path() + "/audit").status() == 200);
  }

  static void copyData(RedisServer from, RedisServer to) {
    to.call("replicaof", Loopback.HOST, from.port());
    Wait.until("the data has arrived", () -> to.info("master_link_status").equals("up"));
    to.call("replicaof", "no", "one");
  }

  private List<String> buyers() {
    return rig.database.lines("SELECT buyer FROM stockade.purchases WHERE sale = $1", sale.id());
  }

  private void awaitDeleted(boolean deleted) {
    Wait.untilAsserted(
        () ->
            assertThat(rig.database.lines("SELECT deleted FROM stockade.sales"))
                .containsExactly(Boolean.toString(deleted)));
  }
}
