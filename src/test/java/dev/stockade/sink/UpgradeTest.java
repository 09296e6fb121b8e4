package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Jvm;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.PostgresServer.Database;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Released;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Today's sink takes over a database that the released instance and sink have filled. */
@Tag("compat")
class UpgradeTest {
  private static final String RELEASED_ROWS =
      """
      SELECT (sale, sale_created_at, id, status, buyer, reference, payment_reference, created_at, updated_at,
        held_at, expires_at, confirmed_at, seq)::text FROM stockade.purchases
      UNION ALL SELECT lines::text FROM stockade.purchase_items AS lines
      UNION ALL SELECT events::text FROM stockade.events
      UNION ALL SELECT (sale, sku, stock, available, held, sold, wanted, limit_per_buyer, uses)::text
        FROM stockade.items
      UNION ALL SELECT (id, created_at, rules, stock, available, held, sold, seq, deleted, stopped_reason)::text
        FROM stockade.sales
      ORDER BY 1
      """;

  @AutoClose private final RedisServer redis = RedisServer.start();
  private final Database database = PostgresServer.shared().newDatabase();

  @Test
  void itsRowsStayAndCopyingGoesOn() {
    SaleApi sale;
    Answer held;
    List<String> flags =
        List.of(
            "sink",
            "--redis=" + redis.url(),
            "--request-timeout-millis=30000",
            "--postgres=" + database.url());
    try (Released released = Released.start(redis.url());
        Child sink = new Child(Jvm.QUICK.jar(Released.JAR, flags))) {
      sale = released.api().newSale(Rig.SHOES);
      held = sale.buyShoe("ann", null).expect("201");
      Answer paid = sale.buyShoe("bob", null).expect("201");
      sale.act("confirm", paid, "'paymentReference':'p1'").expect("200");
      sale.act("refund", paid, "'restock':false,'reason':'torn'").expect("200");
      sink.runsUntil("it is ready", () -> sink.output().contains("Ready"));
      sink.runsUntil(
          "it has copied the sale",
          () -> database.lines("SELECT seq FROM stockade.sales").equals(List.of("5")));
    }
    List<String> before = database.lines(RELEASED_ROWS);

    try (Rig rig = new Rig(redis.url(), database, "stockade")) {
      SaleApi upgraded = sale.via(rig.api);
      Wait.until("the sale is served", () -> rig.api.get(upgraded.path()).status() == 200);
      rig.startSink();
      rig.assertCopied(upgraded);
      assertThat(database.lines(RELEASED_ROWS)).isEqualTo(before);

      upgraded.act("confirm", held).expect("200");
      rig.assertCopied(upgraded);
    }
  }
}
