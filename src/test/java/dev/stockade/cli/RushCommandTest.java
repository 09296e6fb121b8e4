package dev.stockade.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.app.Main;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Tampering;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RushCommandTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':100,'limitPerBuyer':1}]}";

  private final Api first = Instance.shared(0);
  private final Api second = Instance.shared(1);

  @Test
  void talliesEachOutcomeAtEachInstanceAndAudits() {
    SaleApi sale = first.newSale(SHOES);

    assertThat(rush(0, sale, "--url", second.url()))
        .containsPattern("instance +bought +all-held\n")
        .containsPattern(":" + first.port() + " +\\d+ +\\d+\n")
        .containsPattern(":" + second.port() + " +\\d+ +\\d+\n")
        .containsPattern("all +100 +900\n")
        .contains("Stock 100: 0 available, 100 held, 0 sold.", "101 events is consistent");
  }

  @Test
  void sellsThroughBatchesUnlessToldOtherwiseAndPrintsItsRate() {
    try (Instance instance =
        Instance.start(RedisServer.shared().url(), "--request-timeout-millis=30000")) {
      SaleApi sale = instance.api().newSale("{'items':[{'sku':'shoe','stock':1000}]}");
      String batches = "stockade_requests_total{code=\"ok\",route=\"sendBatch\",status=\"200\"}";

      assertThat(rush(0, sale, "--buyers=640")).containsPattern("\\([\\d,]+ a second\\)");
      assertThat(Scrape.of(instance.api()).value(batches)).isEqualTo(10);
      rush(0, sale, "--buyers=20", "--batch-size=1");
      assertThat(Scrape.of(instance.api()).value(batches)).isEqualTo(10);
      assertThat(sale.counts("shoe")).isEqualTo("340/660/0");
    }
  }

  @Test
  void anEntryThatIsNotAdmittedIsSentAgain() {
    try (Instance small = Instance.start(RedisServer.shared().url(), "--max-in-flight=20")) {
      assertThat(rush(0, small.api().newSale(SHOES), "--buyers=50"))
          .containsPattern("all +50\n")
          .containsPattern("and [1-9]\\d* requests were sent again");
    }
  }

  @Test
  void buyersTakeTheItemsInTurnUnlessOneIsNamedAndAreNewInEveryRush() {
    SaleApi sale =
        first.newSale(
            "{'items':[{'sku':'shoe','stock':9},{'sku':'h\\\"at','stock':9}],'limitPerBuyer':1}");

    rush(0, sale, "--buyers", "4");
    rush(0, sale, "--buyers", "3", "--sku", "shoe");

    assertThat(sale.counts("shoe")).isEqualTo("4/5/0");
    assertThat(sale.counts("h\"at")).isEqualTo("7/2/0");
  }

  @Test
  void buyersWhoFindAnInstanceDownGoToAnother() {
    SaleApi sale = first.newSale(SHOES);
    String down = new Api(Loopback.freePort()).url();

    assertThat(rush(0, sale, "--url", down, "--buyers", "120"))
        .containsPattern("all +100 +20\n")
        .containsPattern("and [1-9]\\d* requests were sent again");
  }

  @Test
  void failsWhenBuyersGetNoAnswer() {
    SaleApi sale = first.newSale(SHOES);
    String down = new Api(Loopback.freePort()).url();

    assertThat(rush(2, sale, "--url", down, "--buyers", "10", "--retry-seconds", "0"))
        .contains("5 buyers got no answer. The last one met " + down);
  }

  @Test
  void failsWhenTheAuditFindsACounterOff() {
    SaleApi sale = first.newSale(SHOES);
    new Tampering(sale.id()).setCounter(1, "available", 7);

    assertThat(rush(1, sale, "--buyers", "1")).contains("NOT consistent", "shoe", "available");
  }

  @Test
  void failsWhenAcknowledgedPurchasesAreMissingThoughTheAuditIsConsistent() {
    SaleApi sale = first.newSale(SHOES);
    try (Instance apart = Instance.start(RedisServer.shared().url(), "--key-prefix", "apart")) {
      apart.api().put(sale.path(), SHOES);

      assertThat(rush(1, sale, "--url", apart.api().url(), "--buyers", "10"))
          .contains("is consistent", "At least 5 purchases are MISSING");
    }
  }

  @Test
  void aMistakeIsOneLineAndBuysNothing() {
    SaleApi sale = first.newSale(SHOES);

    assertThat(rush(2, sale, "--buyers", "0")).contains("--buyers").hasLineCount(1);
    assertThat(rush(2, sale, "--url", "http://127.0.0.1:99999")).contains("--url").hasLineCount(1);
    assertThat(rush(2, sale, "--bots", "101")).contains("--bots").hasLineCount(1);
    assertThat(rush(2, sale, "--end-queue")).contains("with a queue").hasLineCount(1);
    assertThat(rush(2, sale, "--sku", "hat")).contains("--sku").hasLineCount(1);
    assertThat(rush(2, first.sale("missing"))).contains("sale-not-found").hasLineCount(1);
    assertThat(sale.counts("shoe")).isEqualTo("100/0/0");
  }

  @Test
  void buysOnlyWithAnAdminKey() {
    try (Instance keyed =
        Instance.start(
            RedisServer.shared().url(), "--admin-keys", "secret", "--shop-keys", "shop")) {
      SaleApi sale = keyed.api().withKey("secret").newSale(SHOES);

      assertThat(rush(2, sale)).contains("unauthorized");
      assertThat(rush(2, sale, "--key", "shop")).contains("admin key").hasLineCount(1);
      assertThat(sale.counts("shoe")).isEqualTo("100/0/0");
      assertThat(rush(0, sale, "--key", "secret", "--buyers", "3")).containsPattern("all +3\n");
    }
  }

  /**
   * A quarter of the crowd are bots, so a fair draw gives them 100 of 400 pairs, give or take 8. It
   * gives them more than 140 less than once in a million runs.
   */
  @Test
  void botsWinTheirShareOfAQueueAndFarMoreWithoutOne() {
    String drop = "{'items':[{'sku':'shoe','stock':400}],'limitPerBuyer':1,'paused':true";
    String[] crowd = {"--buyers=2000", "--bots=25", "--pay=100", "--concurrency=64", "--open"};
    SaleApi race = first.newSale(drop + "}");
    SaleApi queue = first.newSale(drop + ",'queue':{}}");

    CompletableFuture<String> raced = CompletableFuture.supplyAsync(() -> rush(0, race, crowd));
    String queued = rush(0, queue, crowd);

    assertThat(wonByBots(raced.join())).isGreaterThan(140);
    assertThat(wonByBots(queued)).isLessThanOrEqualTo(140);
    assertThat(queued).containsPattern("all +400 +1,600\n").contains("is fair", ": 400 turns");
    assertThat(queue.events("purchase-waiting").subList(0, 500))
        .as("the first to join are the bots, whose numbers are the lowest")
        .map(event -> event.getJsonObject("purchase").getString("buyer").replaceAll(".*-", ""))
        .allMatch(number -> Integer.parseInt(number) <= 500);
  }

  @Test
  void thoseWhoWalkAwayLeaveTheirUnitsToTheNext() {
    SaleApi sale = first.newSale("{'items':[{'sku':'shoe','stock':2}],'paused':true,'queue':{}}");

    assertThat(rush(0, sale, "--buyers=10", "--bots=100", "--pay=0", "--open"))
        .containsPattern("instance +bought +walked-away\n")
        .containsPattern("all +0 +10\n")
        .contains("Stock 2: 2 available", ": 10 turns");
  }

  @Test
  void playsARaffleToItsEnd() {
    SaleApi sale =
        first.newSale(
            "{'items':[{'sku':'floor','stock':9,'capacityOnly':true},{'sku':'shoe','stock':1},"
                + "{'sku':'boot','stock':3,'uses':[{'sku':'floor'}]}],'paused':true,'queue':{}}");

    String report =
        rush(
            0,
            sale,
            "--buyers=20",
            "--sku=shoe",
            "--alternatives=1",
            "--bots=75",
            "--fans=25",
            "--fan-weight=4",
            "--pay=100",
            "--open",
            "--end-queue");

    assertThat(report)
        .containsPattern("instance +bought +queue-ended\n")
        .containsPattern("all +4 +16\n")
        .containsPattern("fans +5 +25% ")
        .containsPattern("first +1\nsecond +3\n")
        .contains("is fair");
    assertThat(sale.events("purchase-waiting"))
        .filteredOn(event -> event.getJsonObject("purchase").getInteger("weight", 1) == 4)
        .hasSize(5);
    assertThat(rush(0, sale, "--buyers=2", "--bots=100"))
        .containsPattern("instance +bought +(queue-closed|sold-out)\n");
  }

  @Test
  void buyersLeaveAQueueThatDoesNotMove() {
    SaleApi sale = first.newSale("{'items':[{'sku':'shoe','stock':2}],'paused':true,'queue':{}}");

    assertThat(rush(0, sale, "--buyers=5", "--bots=100", "--stay-seconds=0"))
        .containsPattern("instance +bought +gave-up\n");
    assertThat(sale.read().json().getJsonObject("queue").getLong("waiting")).isZero();
  }

  @Test
  void aDropEndsWhenABuyerGetsNoAnswer() {
    String down = new Api(Loopback.freePort()).url();

    assertThat(rush(2, first.newSale(SHOES), "--url", down, "--bots=50", "--retry-seconds=0"))
        .contains("got no answer. The last one met " + down);
  }

  @Test
  void theProgressBarFillsAndIsWipedAtTheEnd() {
    StringWriter terminal = new StringWriter();
    try (ProgressBar bar = new ProgressBar(new PrintWriter(terminal), 3000)) {
      bar.show(1000);
    }

    assertThat(terminal.toString()).matches("\r\\[#{10}\\.{20}] 1,000 of 3,000\r {47}\r");
  }

  private static int wonByBots(String report) {
    Matcher row = Pattern.compile("\nbots +500 +25% +(\\d+) ").matcher(report);
    assertThat(row.find()).as(report).isTrue();
    return Integer.parseInt(row.group(1));
  }

  private static String rush(int status, SaleApi sale, String... flags) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    Stream<String> usual = Stream.of("rush", sale.id(), "--url", sale.api().url());
    int actual =
        Main.commandLine(Map.of("STOCKADE_LOG_LEVEL", "error"))
            .setOut(writer)
            .setErr(writer)
            .execute(Stream.concat(usual, Stream.of(flags)).toArray(String[]::new));
    assertThat(actual).as(output.toString()).isEqualTo(status);
    return output.toString();
  }
}
