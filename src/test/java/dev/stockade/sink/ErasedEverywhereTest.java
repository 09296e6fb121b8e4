package dev.stockade.sink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.cli.WebhooksCommand;
import dev.stockade.inventory.Ids;
import dev.stockade.store.format.StoredRecord;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** After {@code stockade erase}, a buyer's text is nowhere that Stockade writes to. */
class ErasedEverywhereTest {
  // Every text of the buyer has this word.
  private static final String WORD = "zebedee";
  private static final String BUYER = "zebedee@example.com";
  private static final String CARD = "card:zebedee";
  private static final String PURCHASE =
      "{'buyer':'%s','reference':'cart-zebedee','identities':['%s'],'items':[{'sku':'shoe'}]}"
          .formatted(BUYER, CARD);

  @AutoClose private final RedisServer redis = RedisServer.start("rdbcompression no");
  @AutoClose private final Rig rig = new Rig(redis.url());
  private final Queue<String> webhooks = new ConcurrentLinkedQueue<>();

  @Test
  void norDoesItComeBack() throws IOException {
    Rig.RunningSink sink = rig.startSink();
    HttpServer shop = openShop();
    String sender = startSender(shop);
    try {
      SaleApi sale = rig.api.newSale(Rig.SHOES);
      Answer paid = sale.buy(PURCHASE).expect("201");
      sale.act("confirm", paid, "'paymentReference':'pay-zebedee'").expect("200");
      sale.act("cancel", sale.buy(PURCHASE), "'reason':'zebedee rang'").expect("200");
      sale.buyShoe("bystander", null).expect("201");
      Wait.until("the shop has every event", () -> webhooks.size() >= 6);
      places(sale).forEach((place, text) -> assertThat(text).as(place).contains(WORD));
      assertThat(redisDump()).contains(hashesOf(sale));
      webhooks.clear();

      Rig.Ending ending = erase("ZEBEDEE@example.com", "--yes");
      assertThat(ending.output()).contains("Erased 2 purchases in Redis");
      assertThat(ending.status()).isZero();
      Wait.until("the shop hears of it", () -> webhooks.size() >= 2);
      assertErased(sale);

      sink.stop();
      sale.act("confirm", paid, "'paymentReference':'pay-zebedee'").expect("200");
      sale.act("refund", paid, "'restock':true,'reason':'zebedee asked'").expect("200");
      sink = rig.startSink();
      Wait.until(
          "the shop hears of the refund", () -> webhooks.toString().contains("purchase-refunded"));
      assertErased(sale);

      sink.stop();
      rig.database.query("DROP SCHEMA stockade CASCADE");
      rig.startSink();
      assertErased(sale);
    } finally {
      Loopback.VERTX.undeploy(sender).await();
      shop.close().await();
    }
  }

  @Test
  void theCommandAsksAndReachesDeletedSalesAndSaysWhatItLeaves() {
    Rig.RunningSink sink = rig.startSink();
    SaleApi deleted = rig.api.newSale(Rig.SHOES);
    deleted.act("cancel", deleted.buy(PURCHASE), "'reason':'zebedee rang'").expect("200");
    deleted.buyShoe("bystander", null).expect("201");
    rig.awaitCopy(deleted);
    sink.stop();
    rig.api.delete(deleted.path() + "?force=true").expect("204");
    String postgres = "--postgres=" + rig.database.url();

    assertEnding(erase(BUYER, postgres, "--yes"), 1, "NOT erased: 1 purchase in PostgreSQL");
    rig.startSink();
    Wait.until(
        "the sink has seen the deletion",
        () -> !rig.database.lines("SELECT id FROM stockade.sales WHERE deleted").isEmpty());
    assertEnding(erase(CARD, postgres, "--yes"), 0, "an identity finds nothing");
    assertEnding(answering("n\n", () -> erase(BUYER, postgres)), 1, "Nothing was erased");
    assertEnding(answering("", () -> erase(BUYER, postgres)), 2, "nobody can answer");
    assertThat(postgresDump()).contains(WORD);

    assertEnding(
        answering("y\n", () -> erase(" Zebedee@Example.com", postgres)),
        0,
        "Erased 1 purchase in PostgreSQL");
    assertThat(postgresDump()).doesNotContain(WORD).contains("bystander");

    SaleApi open = rig.api.newSale(Rig.SHOES);
    Answer held = open.buy(PURCHASE).expect("201");
    assertEnding(erase(CARD, "--yes"), 1, held.text("id") + ". It is still held");
    assertEnding(erase("", "--yes"), 2, "q ");

    String newer = rig.api.newSale("{'items':[{'sku':'shoe','stock':1}]}").id();
    redis.call("hincrby", rig.prefix + ":{" + newer + "}:sale", "version", 1);
    assertEnding(erase(BUYER, "--yes"), 2, "A newer release stored the sale " + newer);
  }

  @Test
  void aKeysPrefixesLimitTheCommandInPostgresToo(@TempDir Path folder) throws IOException {
    rig.startSink();
    for (String id : List.of("acme-gone", "rival-gone", "rival-live")) {
      SaleApi sale = rig.api.sale(id);
      rig.api.put(sale.path(), Rig.SHOES).expect("201");
      sale.buy(PURCHASE).expect("201");
      rig.awaitCopy(sale);
      if (id.endsWith("gone")) {
        rig.api.delete(sale.path() + "?force=true").expect("204");
      }
    }
    Wait.until(
        "the sink has seen the deletions",
        () -> rig.database.lines("SELECT id FROM stockade.sales WHERE deleted").size() == 2);
    Path keys = Files.writeString(folder.resolve("keys"), "acme admin acme-key acme-");

    try (Instance keyed =
        Instance.start(redis.url(), "--key-prefix=" + rig.prefix, "--keys-file=" + keys)) {
      assertEnding(
          Rig.run(
              "erase",
              BUYER,
              "--url=" + keyed.api().url(),
              "--key=acme-key",
              "--postgres=" + rig.database.url(),
              "--yes"),
          0,
          "Erased 1 purchase in PostgreSQL");
    }

    assertThat(rig.database.lines("SELECT sale FROM stockade.purchases WHERE erased"))
        .containsExactly("acme-gone");
  }

  private void assertErased(SaleApi sale) throws IOException {
    places(sale).forEach((place, text) -> assertThat(text).as(place).doesNotContain(WORD));
    assertThat(redisDump()).contains("bystander").doesNotContain(hashesOf(sale));
    assertThat(rig.log.text()).contains("Audit:").doesNotContainIgnoringCase(WORD);
    sale.assertConsistent();
    rig.assertCopied(sale);
  }

  private Map<String, String> places(SaleApi sale) throws IOException {
    rig.awaitCopy(sale);
    return Map.of(
        "Redis", redisDump(),
        "PostgreSQL", postgresDump(),
        "the feed", sale.events().toString(),
        "the export",
            rig.api
                .withHeader("Accept", "text/csv")
                .get(sale.path() + "/purchases")
                .expect("200")
                .body(),
        "the webhooks", webhooks.toString());
  }

  private String redisDump() throws IOException {
    redis.call("save");
    return Files.readString(redis.folder().resolve("dump.rdb"), ISO_8859_1);
  }

  private String postgresDump() {
    return rig.database.lines("SELECT schema_to_xml('stockade', true, false, '')::text").get(0);
  }

  private static String[] hashesOf(SaleApi sale) {
    return Stream.of(Ids.buyer(sale.id(), BUYER), Ids.identity(sale.id(), CARD))
        .map(hash -> new String(StoredRecord.Owners.packed(hash), ISO_8859_1))
        .toArray(String[]::new);
  }

  private Rig.Ending erase(String... arguments) {
    return Rig.run(
        Stream.concat(Stream.of("erase", "--url", rig.api.url()), Stream.of(arguments))
            .toArray(String[]::new));
  }

  private static Rig.Ending answering(String typed, Supplier<Rig.Ending> command) {
    InputStream usual = System.in;
    System.setIn(new ByteArrayInputStream(typed.getBytes(UTF_8)));
    try {
      return command.get();
    } finally {
      System.setIn(usual);
    }
  }

  private static void assertEnding(Rig.Ending ending, int status, String words) {
    assertThat(ending.output()).contains(words);
    assertThat(ending.status()).as(ending.output()).isEqualTo(status);
  }

  private HttpServer openShop() {
    return Loopback.VERTX
        .createHttpServer()
        .requestHandler(
            request ->
                request
                    .body()
                    .onSuccess(
                        body -> {
                          webhooks.add(body.toString());
                          request.response().end();
                        }))
        .listen(0, "127.0.0.1")
        .await();
  }

  private String startSender(HttpServer shop) {
    int port = Loopback.freePort();
    WebhooksCommand command =
        CommandLine.populateCommand(
            new WebhooksCommand(),
            "--redis=" + redis.url(),
            "--key-prefix=" + rig.prefix,
            "--to=http://127.0.0.1:" + shop.actualPort(),
            "--secret=whsec_aHVzaGh1c2hodXNoaHVzaGh1c2hodXNo",
            "--management-port=" + port);
    String deployment = Loopback.VERTX.deployVerticle(command.verticle()).await();
    new Api(port).awaitReady();
    return deployment;
  }
}
