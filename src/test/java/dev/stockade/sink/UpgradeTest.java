package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.sink.Rig.RunningSink;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Jvm;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Released;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.pgclient.PgConnection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Today's sink takes over a database that the released sink has filled. */
@Tag("compat")
class UpgradeTest {
  private static final String RELEASED_ROWS =
      """
      SELECT (sale, sale_created_at, id, status, buyer, reference, payment_reference, created_at, updated_at,
        expires_at, confirmed_at, seq)::text FROM stockade.purchases
      UNION ALL SELECT lines::text FROM stockade.purchase_items AS lines
      UNION ALL SELECT (id, created_at, paused, opens_at, closes_at, limit_per_buyer, hold_seconds, max_hold_seconds,
        stock, available, held, sold, seq, seq_digest, deleted, stopped_reason)::text FROM stockade.sales
      ORDER BY 1
      """;

  @AutoClose private final RedisServer redis = RedisServer.start();

  @AutoClose
  private final Rig rig = new Rig(redis.url(), PostgresServer.shared().newDatabase(), "stockade");

  @AutoClose
  private final Child releasedSink =
      new Child(
          Jvm.QUICK.jar(
              Released.JAR,
              List.of(
                  "sink",
                  "--redis=" + redis.url(),
                  "--request-timeout-millis=30000",
                  "--postgres=" + rig.database.url())));

  @Test
  void itsRowsStayAndTheRestIsFilledInBeforeAnySaleCanBeDeleted() {
    SaleApi large = saleOfSeveralPages();
    // More than are copied at once.
    List<SaleApi> finished = Stream.generate(this::finishedSale).limit(6).toList();
    SaleApi gone = finishedSale();
    Stream.concat(finished.stream(), Stream.of(large, gone)).forEach(this::awaitReleasedSink);
    rig.api.delete(gone.path()).expect("204");
    Wait.until(
        "it is marked",
        () -> !rig.database.query("SELECT FROM stockade.sales WHERE deleted").isEmpty());
    List<String> before = rig.database.lines(RELEASED_ROWS);
    assertThat(rig.audit(large, "--postgres", rig.database.url()).output())
        .contains("run this version's sink first");

    Tables.open(Loopback.VERTX, PostgresUrl.parse(rig.database.url()), 1).await().close();
    awaitReleasedLog("the schema has version 2, and this Stockade knows only 1");
    PgConnection obstacle = rig.database.connect();
    obstacle.query("BEGIN; LOCK stockade.events").execute().await();
    RunningSink sink = rig.startSink();

    finished.forEach(sale -> rig.api.delete(sale.path()).expect("409 sale-in-use"));
    obstacle.close().await();
    Stream.concat(finished.stream(), Stream.of(large)).forEach(rig::assertCopied);
    sink.awaitMetric("lag_events", 0);
    assertThat(rig.database.lines(RELEASED_ROWS)).isEqualTo(before);
    assertThat(rig.database.lines("SELECT DISTINCT held_at = created_at FROM stockade.purchases"))
        .containsExactly("true");
    assertThat(rig.database.lines("SELECT filled_seq, rules FROM stockade.sales WHERE deleted"))
        .containsExactly("0|null");
    finished.forEach(sale -> rig.api.delete(sale.path()).expect("204"));
  }

  @Test
  void theReleasedSinkStopsLoudlyAtASaleOfFormatTwoAndTodaysGoesOn() {
    SaleApi sale = rig.api.newSale("{'items':[{'sku':'shoe','stock':1}],'holdSeconds':0}");
    Answer paid = sale.buyShoe("ann", null).expect("201");
    sale.act("confirm", paid, "'paymentReference':'p1'").expect("200");
    awaitReleasedSink(sale);
    String counted =
        "SELECT seq, sold, (SELECT count(*) FROM stockade.purchases WHERE payment_reference = 'p1') FROM stockade.sales WHERE id = $1";
    assertThat(rig.database.lines(counted, sale.id())).containsExactly("3|1|1");

    sale.patch("{'queue':{}}").expect("200");
    sale.buy("{'buyer':'bob','wait':true,'items':[{'sku':'shoe'}]}").expect("202");
    sale.patch("{'closesAt':'2000-01-01T00:00:00Z'}").expect("200");

    awaitReleasedLog(sale.id() + ": A newer Stockade stored this sale");
    awaitReleasedSink(finishedSale());
    assertThat(rig.database.lines(counted + " AND NOT deleted", sale.id()))
        .containsExactly("3|1|1");
    rig.api.delete(sale.path()).expect("409 sale-in-use");
    rig.startSink();
    rig.assertCopied(sale);
  }

  @Test
  void aFeedThatHasLostWhatWasCopiedLendsTheCopyNoHistory() {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    sale.buyShoe("lost", null).expect("201");
    awaitReleasedSink(sale);
    releasedSink.kill();
    redis.call("rpop", rig.key(sale, "feed"));
    sale.buyShoe("later", null).expect("201");

    rig.startSink().awaitMetric("sales_stopped", 1);

    assertThat(rig.database.lines("SELECT buyer FROM stockade.purchases")).containsExactly("lost");
    assertThat(rig.database.query("TABLE stockade.events")).isEmpty();
  }

  private SaleApi saleOfSeveralPages() {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    List<Answer> held = Crowd.of(800, i -> sale.buyShoeAsync("鞋".repeat(255), null));
    sale.act("confirm", held.get(0)).expect("200");
    sale.act("refund", held.get(0), "'restock':false,'reason':'torn'").expect("200");
    sale.act("cancel", held.get(1)).expect("200");
    sale.changeStock("{'items':[{'sku':'hat','delta':7,'create':true,'limitPerBuyer':2}]}")
        .expect("200");
    sale.patch("{'paused':true,'items':[{'sku':'shoe','limitPerBuyer':1}]}").expect("200");
    return sale;
  }

  private SaleApi finishedSale() {
    SaleApi sale = rig.api.newSale("{'items':[{'sku':'shoe','stock':1}],'holdSeconds':0}");
    sale.buyShoe("ann", null).expect("201");
    sale.patch("{'closesAt':'2000-01-01T00:00:00Z'}").expect("200");
    return sale;
  }

  /** Until it has reported the whole sale, so that a deletion would go through. */
  private void awaitReleasedSink(SaleApi sale) {
    awaitReleasedLog("Ready");
    String field = "sink:" + rig.database.lines("SELECT id FROM stockade.sink").get(0);
    String seq = sale.read().json().getLong("seq").toString();
    releasedSink.runsUntil(
        "it has copied " + sale.id(),
        () -> seq.equals(String.valueOf(redis.call("hget", rig.key(sale, "sale"), field))));
  }

  private void awaitReleasedLog(String text) {
    releasedSink.runsUntil("it logs " + text, () -> releasedSink.output().contains(text));
  }
}
