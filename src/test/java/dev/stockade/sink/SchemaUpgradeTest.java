package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.sink.Rig.RunningSink;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.pgclient.PgConnection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Databases of schemas 1 and 2, made from their released SQL and the columns that they had. */
class SchemaUpgradeTest {
  private static final String BACK_TO_SCHEMA =
      """
      ALTER SCHEMA stockade RENAME TO today;
      CREATE SCHEMA stockade;
      %s
      DELETE FROM stockade.sink;
      DO $$ DECLARE old record; BEGIN
        FOR old IN SELECT table_name AS name, string_agg(quote_ident(column_name), ',') AS columns
          FROM information_schema.columns WHERE table_schema = 'stockade' GROUP BY 1
        LOOP
          EXECUTE format('INSERT INTO stockade.%%s (%%s) SELECT %%2$s FROM today.%%1$s', old.name, old.columns);
        END LOOP;
      END $$;
      UPDATE stockade.sink SET schema_version = %d
      """;

  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest(name = "schema {0}")
  @ValueSource(ints = {1, 2})
  void everyTableComesOutAsIfTodaysSinkHadFilledIt(int version) {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    Answer first = sale.buyShoe("ann", null).expect("201");
    Rig.buyMany(sale, SaleCopier.PAGE_EVENTS);
    sale.act("confirm", first).expect("200");
    sale.act("refund", first, "'restock':false,'reason':'torn'").expect("200");
    sale.changeStock("{'items':[{'sku':'hat','delta':7,'create':true,'limitPerBuyer':2}]}")
        .expect("200");
    sale.patch("{'items':[{'sku':'shoe','limitPerBuyer':9}]}").expect("200");
    copyInSchema(version, sale);
    assertThat(rig.audit(sale, "--postgres", rig.database.url()).output())
        .contains("run this version's sink first");

    rig.startUnreadySink(rig.database.url()).management().awaitReady();

    for (String table : List.of("sales", "purchases", "purchase_items", "items", "events")) {
      String differences =
          "(TABLE stockade.%s EXCEPT TABLE today.%1$s) UNION (TABLE today.%1$s EXCEPT TABLE stockade.%1$s)";
      assertThat(rig.database.lines(differences.formatted(table))).as(table).isEmpty();
    }
    sale.buyShoe("bob", null).expect("201");
    rig.assertCopied(sale);
  }

  @Test
  void aBackfillThatSchemaTwoLeftHalfDoneIsFinished() {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    RunningSink sink = rig.startSink();
    rig.awaitCopy(sale);
    rig.backUp();
    sink.stop();
    sale.buyShoe("ann", null).expect("201");
    copyInSchema(2, sale);
    rig.database.query(
        """
        WITH events AS (DELETE FROM stockade.events WHERE seq = 2),
          items AS (UPDATE stockade.items SET available = stock, held = 0),
          purchases AS (UPDATE stockade.purchases SET held_at = NULL)
        UPDATE stockade.sales SET (filled_seq, filled_digest) = (SELECT seq, seq_digest FROM backup.sales)
        """);
    sale.buyShoe("bob", null).expect("201");

    rig.startSink();

    rig.assertCopied(sale);
  }

  @Test
  void noSaleCanBeDeletedUntilItIsFilledIn() {
    SaleApi sale = rig.finishedSale();
    copyInSchema(1, sale);
    Rig.upgradeSchema(rig.database);
    rig.database.query("ALTER TABLE stockade.events ADD CONSTRAINT obstacle CHECK (false)");

    RunningSink sink = rig.startUnreadySink(rig.database.url());
    rig.log.await("obstacle");

    rig.api.delete(sale.path()).expect("409 sale-in-use");
    sink.management().get("/readyz").expect("503 unavailable");
    rig.database.query("ALTER TABLE stockade.events DROP CONSTRAINT obstacle");
    Wait.until("the sale is deleted", () -> rig.api.delete(sale.path()).status() == 204);
    assertThat(rig.database.query("TABLE stockade.events")).hasSize(3);
  }

  @Test
  void aSaleThatRedisHasLostOrRewrittenKeepsItsRowsAndGetsNoHistory() {
    SaleApi gone = rig.finishedSale();
    SaleApi rewritten = rig.finishedSale();
    copyInSchema(1, gone, rewritten);
    rig.api.delete(gone.path() + "?force=true").expect("204");
    rig.database.query("UPDATE stockade.sales SET seq_digest = 'of another event'");

    rig.startSink().awaitMetric("sales_stopped", 1);

    assertThat(rig.database.lines("SELECT id FROM stockade.sales WHERE deleted"))
        .containsExactly(gone.id());
    assertThat(rig.database.query("TABLE stockade.purchases")).hasSize(2);
    assertThat(rig.database.query("TABLE stockade.events")).isEmpty();
  }

  @Test
  void anotherInstallationCannotClaimAnOldDatabase() {
    copyInSchema(2, rig.finishedSale());
    try (Rig other = new Rig(RedisServer.shared().url(), rig.database)) {
      other.startUnreadySink(rig.database.url());

      other.log.await("belongs to another installation");
      assertThat(
              rig.database.lines(
                  "SELECT schema_version, deleted FROM stockade.sink, stockade.sales"))
          .containsExactly("2|false");
    }
  }

  private void copyInSchema(int version, SaleApi... sales) {
    RunningSink sink = rig.startSink();
    Stream.of(sales).forEach(rig::awaitCopy);
    sink.awaitMetric("lag_events", 0);
    sink.stop();
    String files = Session.load("schema-1") + (version == 2 ? Session.load("schema-2") : "");
    PgConnection connection = rig.database.connect();
    connection.query(BACK_TO_SCHEMA.formatted(files, version)).execute().await();
    connection.close();
  }
}
