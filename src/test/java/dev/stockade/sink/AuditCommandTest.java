package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.sink.Rig.Ending;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditCommandTest {
  @AutoClose private static Rig rig;
  private static SaleApi copied;

  @BeforeAll
  static void copyOneSale() {
    rig = new Rig();
    copied = rig.api.newSale(Rig.SHOES);
    Answer purchase = copied.buyShoe("ann", null).expect("201");
    copied.act("confirm", purchase).expect("200");
    Rig.RunningSink sink = rig.startSink();
    rig.awaitCopy(copied);
    sink.stop();
    rig.backUp();
  }

  @Test
  void theStatusSaysWhetherTheCountersMatchTheFeed() {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    sale.buyShoe("ann", null).expect("201");
    assertEnding(rig.audit(sale), 0, "Sale " + sale.id() + " is consistent at event 2.");

    RedisServer.shared().call("hincrby", rig.key(sale, "sale"), "sold", 4);

    assertEnding(rig.audit(sale), 1, "all items: sold is 4, but the feed gives 0");
  }

  @Test
  void asAProgramItPrintsOnlyItsVerdicts(@TempDir Path folder) throws IOException {
    rig.restore();
    // What Logback does in the jar, which has no logback-test.xml to quieten it.
    Path defaults =
        Files.writeString(
            folder.resolve("logback.xml"),
            """
            <configuration>
              <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                <encoder><pattern>%msg%n</pattern></encoder>
              </appender>
              <root level="debug"><appender-ref ref="out"/></root>
            </configuration>
            """);
    List<String> jvm = List.of("-Dlogback.configurationFile=" + defaults);
    String[] arguments = {
      "audit", copied.id(), "--url", rig.api.url(), "--postgres", rig.database.url()
    };
    try (Child audit = new Child(Program.command(jvm, arguments))) {
      assertThat(audit.awaitExit()).isZero();
      assertThat(audit.output().lines())
          .containsExactly(
              "Sale " + copied.id() + " is consistent at event 3.",
              "PostgreSQL matches Redis at event 3.");
    }
  }

  @Test
  void whatCannotBeCheckedIsStatusTwo() {
    String closedPort = Loopback.HOST + ":" + Loopback.freePort();
    String empty = PostgresServer.shared().newDatabase().url();

    assertEnding(rig.audit(rig.api.sale("none")), 2, "404 sale-not-found");
    assertEnding(Rig.run("audit", "drop", "--url", "http://" + closedPort), 2, "No answer from");
    assertEnding(rig.audit(copied, "--postgres", "hush"), 2, "--postgres");
    assertEnding(
        rig.audit(copied, "--postgres", "postgresql://u:hush@" + closedPort + "/d"),
        2,
        "Cannot read postgresql://u@" + closedPort + "/d");
    assertEnding(rig.audit(copied, "--postgres", empty), 2, "no sink has made its tables there");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          UPDATE stockade.purchases SET status = 'held' | status is "held" in PostgreSQL, but "confirmed" in Redis
          UPDATE stockade.purchases SET buyer = NULL | buyer is null in PostgreSQL, but "ann" in Redis
          UPDATE stockade.purchases SET confirmed_at = confirmed_at + '1 ms' | confirmedAt is
          UPDATE stockade.purchases SET seq = 2 | is missing from PostgreSQL, or out of date there
          UPDATE stockade.purchases SET id = 'other' | purchase other is confirmed in PostgreSQL by event 3, but
          DELETE FROM stockade.purchases | has rows in purchase_items, but none in purchases
          UPDATE stockade.purchase_items SET refunded = 1 | item "shoe": refunded is 1 in PostgreSQL, but 0
          UPDATE stockade.purchase_items SET sku = 'hat' | item "hat" is only in PostgreSQL
          DELETE FROM stockade.purchase_items | item "shoe" is missing from PostgreSQL
          UPDATE stockade.sales SET sold = 2 | the sale: sold is 2 in PostgreSQL, but 1 in Redis
          UPDATE stockade.sales SET paused = true | the sale: paused is true in PostgreSQL, but false
          UPDATE stockade.sales SET seq = 2 | Redis has reached event 3: is a sink running?
          UPDATE stockade.sales SET seq = 4 | the feed in Redis ends at event 3
          UPDATE stockade.purchases SET event_seqs = '{3}' | eventSeqs is [3] in PostgreSQL, but [2,3]
          UPDATE stockade.purchases SET held_at = NULL | heldAt is null in PostgreSQL
          UPDATE stockade.purchases SET cause = 'shop' | cause is "shop" in PostgreSQL, but null
          UPDATE stockade.purchases SET weight = 2 | weight is 2 in PostgreSQL, but 1
          UPDATE stockade.purchases SET alternatives = '[]' | alternatives is [] in PostgreSQL, but null
          UPDATE stockade.purchases SET choice = 0 | choice is 0 in PostgreSQL, but null
          UPDATE stockade.purchases SET erased = true | erased is true in PostgreSQL, but false
          UPDATE stockade.items SET name = 'Hat' | item "shoe": name is "Hat"
          UPDATE stockade.items SET paused = true | item "shoe": paused is true
          UPDATE stockade.items SET capacity_only = true | item "shoe": capacityOnly is true
          UPDATE stockade.sales SET rules = jsonb_set(rules, '{deleteAfterSeconds}', '9') | rules.deleteAfterSeconds is 9
          UPDATE stockade.sales SET rules = rules - 'limitCountsRefunded' | rules.limitCountsRefunded is null in
          UPDATE stockade.sales SET rules = jsonb_set(rules, '{queue}', '{}') | rules.queue is {} in PostgreSQL, but null
          UPDATE stockade.sales SET filled_seq = 1 | filled in only up to event 1
          UPDATE stockade.items SET sold = 0 | item "shoe": sold is 0 in PostgreSQL, but 1
          UPDATE stockade.items SET wanted = 2 | item "shoe": wanted is 2 in PostgreSQL, but 0
          UPDATE stockade.items SET limit_per_buyer = 2 | item "shoe": limitPerBuyer is 2
          UPDATE stockade.items SET uses = '[1]' | item "shoe": uses is [1] in PostgreSQL, but []
          UPDATE stockade.items SET sku = 'hat' | the sale: item "shoe" is missing from PostgreSQL
          DELETE FROM stockade.events WHERE seq = 2 | event 2 is missing from PostgreSQL
          UPDATE stockade.events SET seq = 9 WHERE seq = 3 | event 9 (purchase-confirmed) is only in PostgreSQL
          UPDATE stockade.events SET actor = 'eve' | event 1: actor is "eve" in PostgreSQL, but null
          UPDATE stockade.events SET purchase = NULL | event 2: purchase is null
          UPDATE stockade.events SET event = event #- '{purchase,buyer}' | event 3: event.purchase.buyer is null
          DELETE FROM stockade.sales | the sale is not in PostgreSQL
          """)
  void everyKindOfDifferenceIsNamed(String damage, String finding) {
    rig.restore();
    rig.database.query(damage);

    assertEnding(
        rig.audit(copied, "--postgres", rig.database.url(), "--sink-wait-seconds=0"), 1, finding);
  }

  @Test
  void aCopyIsComparedWhileTheSaleRuns() {
    try (Rig busy = new Rig()) {
      SaleApi sale = busy.api.newSale(Rig.SHOES);
      busy.startSink();
      AtomicBoolean selling = new AtomicBoolean(true);
      CompletableFuture<Void> buyers =
          CompletableFuture.runAsync(
              () -> {
                while (selling.get()) {
                  sale.act("confirm", sale.buyShoe("ann", null).expect("201")).expect("200");
                }
              });
      try {
        for (int i = 0; i < 3; i++) {
          assertEnding(
              busy.audit(sale, "--postgres", busy.database.url()), 0, "PostgreSQL matches Redis");
        }
      } finally {
        selling.set(false);
        buyers.join();
      }
    }
  }

  private static void assertEnding(Ending ending, int status, String text) {
    assertThat(ending.output()).contains(text).doesNotContain("hush");
    assertThat(ending.status()).as(ending.output()).isEqualTo(status);
  }
}
