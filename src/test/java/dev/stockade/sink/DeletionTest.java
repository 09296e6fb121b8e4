package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.sink.Rig.RunningSink;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.PostgresServer.Database;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A sale stays in Redis until every sink has copied it. */
class DeletionTest {
  @AutoClose private final Rig rig = new Rig();

  @Test
  void aSaleCannotBeDeletedUntilItIsCopied() {
    rig.startSink().stop();
    SaleApi sale = rig.finishedSale();

    assertWaitsFor(rig.database, sale);

    rig.startSink();
    Wait.until("the sale is deleted", () -> rig.api.delete(sale.path()).status() == 204);
    assertThat(rig.database.lines("SELECT status FROM stockade.purchases"))
        .containsExactly("confirmed");
  }

  @Test
  void eachDatabaseIsWaitedForUntilItsSinkIsRetired() {
    Database second = PostgresServer.shared().newDatabase();
    rig.startSink(second.url()).stop();
    SaleApi sale = rig.finishedSale();
    RunningSink sink = rig.startSink();
    rig.awaitCopy(sale);
    sink.awaitMetric("lag_events", 0);
    Wait.untilAsserted(() -> assertWaitsFor(second, sale));

    String sinks = rig.prefix + ":{_catalog}:sinks";
    assertThat(RedisServer.shared().call("hget", sinks, idOf(second)).toString())
        .endsWith("/" + second.name())
        .doesNotContain("hush");
    RedisServer.shared().call("hdel", sinks, idOf(second));

    Wait.until("the sale is deleted", () -> rig.api.delete(sale.path()).status() == 204);
  }

  @Test
  void aSaleThatWasStoppedCannotBeDeleted() {
    SaleApi sale = rig.finishedSale();
    RunningSink sink = rig.startSink();
    rig.awaitCopy(sale);
    awaitReport(sale, "3");

    rig.database.query("UPDATE stockade.sales SET stopped_reason = 'by hand'");

    sink.awaitMetric("sales_stopped", 1);
    awaitReport(sale, "0");
    assertWaitsFor(rig.database, sale);
  }

  @Test
  void whatLetsASaleBeDeletedIsFlushedEvenWhereTheServerWouldNot() {
    rig.database.query("ALTER DATABASE " + rig.database.name() + " SET synchronous_commit = off");
    rig.startSink();
    rig.database.query(
        "ALTER TABLE stockade.events ADD committed text DEFAULT current_setting('synchronous_commit')");

    rig.awaitCopy(rig.finishedSale());

    assertThat(rig.database.lines("SELECT DISTINCT committed FROM stockade.events"))
        .containsExactly("on");
  }

  private void assertWaitsFor(Database database, SaleApi sale) {
    assertThat(rig.api.delete(sale.path()).expect("409 sale-in-use").text("detail"))
        .contains("not yet fully copied by the sink " + idOf(database));
  }

  private void awaitReport(SaleApi sale, String seq) {
    String field = "sink:" + idOf(rig.database);
    Wait.untilAsserted(
        () ->
            assertThat(
                    String.valueOf(RedisServer.shared().call("hget", rig.key(sale, "sale"), field)))
                .isEqualTo(seq));
  }

  private static String idOf(Database database) {
    return database.lines("SELECT id FROM stockade.sink").get(0);
  }
}
