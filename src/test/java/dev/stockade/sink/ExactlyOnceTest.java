package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.sink.Rig.RunningSink;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.pgclient.PgConnection;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The totals in {@code sales} are sums of changes, so an event applied twice or never shows. */
class ExactlyOnceTest {
  private static final String PROGRESS =
      "SELECT seq, held, (SELECT count(*) FROM stockade.purchases WHERE sale = $1)"
          + " FROM stockade.sales WHERE id = $1";

  @AutoClose private final Rig rig = new Rig();
  private final SaleApi sale = rig.api.newSale(Rig.SHOES);

  @Test
  void aBacklogOfSeveralPagesIsCopiedAcrossARestart() {
    List<Answer> purchases = Crowd.of(50, i -> sale.buyShoeAsync("b" + i, null));
    RunningSink sink = rig.startSink();
    rig.awaitCopy(sale);
    sink.stop();
    // Large events fill a page sooner.
    String large = "鞋".repeat(255);
    Crowd.of(800, i -> sale.buyShoeAsync(large, null));
    Crowd.of(50, i -> sale.actAsync("confirm", purchases.get(i), ""));

    rig.startSink();

    rig.assertCopied(sale);
    assertThat(rig.database.lines(PROGRESS, sale.id())).containsExactly("901|800|850");
  }

  @Test
  void thePositionCommitsWithTheRowsOrNotAtAll() {
    RunningSink sink = rig.startSink();
    rig.awaitCopy(sale);
    rig.database.query(
        "ALTER TABLE stockade.purchase_items ADD CONSTRAINT no_shoes CHECK (sku <> 'shoe')");

    sale.buyShoe("ann", null).expect("201");

    rig.log.await("Cannot copy sale " + sale.id());
    sink.awaitMetric("lag_events", 1);
    SaleApi other = rig.api.newSale("{'items':[{'sku':'hat','stock':1}]}");
    other.buy("{'items':[{'sku':'hat'}]}").expect("201");
    rig.awaitCopy(other);
    assertThat(rig.database.lines(PROGRESS, sale.id())).containsExactly("1|0|0");

    rig.database.query("ALTER TABLE stockade.purchase_items DROP CONSTRAINT no_shoes");
    rig.assertCopied(sale);
    sink.awaitMetric("lag_events", 0);
    assertThat(rig.log.linesWith("Cannot copy")).singleElement().asString().contains("no_shoes");
  }

  @Test
  void twoSinksThatWriteTheSamePageApplyItOnce() {
    List<RunningSink> sinks =
        List.of(rig.startUnreadySink(rig.database.url()), rig.startUnreadySink(rig.database.url()));
    sinks.forEach(sink -> sink.management().awaitReady());
    rig.awaitCopy(sale);
    PgConnection obstacle = rig.database.connect();
    obstacle.query("BEGIN; SELECT FROM stockade.sales FOR UPDATE").execute().await();

    sale.buyShoe("ann", null).expect("201");
    awaitWriters("wait_event_type = 'Lock'", 2);
    obstacle.close().await();
    awaitWriters("state = 'active'", 0);

    assertThat(rig.database.lines(PROGRESS, sale.id())).containsExactly("2|1|1");
    assertThat(rig.log.linesWith("Cannot")).isEmpty();
  }

  @Test
  void aDatabaseThatIsSetBackOrEmptiedIsFilledAgain() {
    rig.startSink();
    rig.awaitCopy(sale);
    rig.backUp();
    sale.buyShoe("ann", null).expect("201");
    rig.awaitCopy(sale);

    rig.restore();
    rig.assertCopied(sale);

    rig.database.query("DROP SCHEMA stockade CASCADE");
    rig.assertCopied(sale);
  }

  @Test
  void aBatchThatFailsTakesThePagesBehindItAlong() {
    rig.startSink().stop();
    Answer first = sale.buyShoe("ann", null).expect("201");
    Rig.buyMany(sale, 2 * SaleCopier.PAGE_EVENTS + 500);
    sale.act("confirm", first).expect("200");
    rig.database.query("ALTER TABLE stockade.events ADD CONSTRAINT not_ten CHECK (seq <> 10)");

    rig.startSink();
    rig.log.await("not_ten");
    assertThat(rig.database.query("SELECT FROM stockade.events WHERE seq > 1")).isEmpty();

    rig.database.query("ALTER TABLE stockade.events DROP CONSTRAINT not_ten");
    rig.awaitCopy(sale);
    assertThat(rig.database.lines(PROGRESS, sale.id())).containsExactly("4503|4500|4501");
  }

  private void awaitWriters(String condition, int count) {
    String writers =
        "SELECT FROM pg_stat_activity WHERE datname = current_database()"
            + " AND application_name = 'stockade' AND query LIKE 'UPDATE stockade.sales SET seq%' AND ";
    Wait.until(
        count + " with " + condition,
        () -> rig.database.query(writers + condition).size() == count);
  }
}
