package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.cli.WebhooksCommand;
import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** A service with a key prefix of its own, since a sender posts all that it sees, and a shop. */
final class Rig implements AutoCloseable {
  static final String SHOES = "{'items':[{'sku':'shoe','stock':100000000}]}";
  static final String SECRET = "whsec_aHVzaGh1c2hodXNoaHVzaGh1c2hodXNo";

  final String prefix;
  final Shop shop = new Shop();
  final Api api;
  final Log log;

  private final String redisUrl;
  private final Instance instance;
  private final List<Sender> senders = new ArrayList<>();

  /** A sender inside the test's JVM. */
  record Sender(String deployment, Api management) {
    double metric(String name) {
      return Scrape.of(management).value("stockade_webhook_" + name);
    }

    void awaitMetric(String name, long value) {
      Wait.untilAsserted(() -> assertThat(metric(name)).isEqualTo((double) value));
    }

    void stop() {
      Loopback.VERTX.undeploy(deployment).otherwiseEmpty().await();
    }
  }

  Rig() {
    this(RedisServer.shared().url(), "webhook-" + Ids.random());
  }

  Rig(String redisUrl, String prefix) {
    this.redisUrl = redisUrl;
    this.prefix = prefix;
    instance =
        Instance.start(redisUrl, "--key-prefix", prefix, "--request-timeout-millis", "30000");
    api = instance.api();
    // After the first instance, which resets the loggers.
    log = new Log();
  }

  /** Starts one that posts to the shop, unless the flags say otherwise, and waits until ready. */
  Sender start(String... flags) {
    Sender sender = launch(flags);
    sender.management.awaitReady();
    return sender;
  }

  /** As {@link #start}, but it does not wait. */
  Sender launch(String... flags) {
    int port = Ports.free();
    WebhooksCommand command = new WebhooksCommand();
    Stream<String> usual =
        Stream.of("--to=" + shop.url(), "--secret=" + SECRET, "--management-port=" + port);
    new CommandLine(command)
        .setOverwrittenOptionsAllowed(true)
        .parseArgs(
            Stream.of(redisFlags(), usual, Stream.of(flags))
                .flatMap(some -> some)
                .toArray(String[]::new));
    Sender sender =
        new Sender(Loopback.VERTX.deployVerticle(command.verticle()).await(), new Api(port));
    senders.add(sender);
    return sender;
  }

  /** Runs a job such as --forget inside the test's JVM, and answers what it printed. */
  String run(String... flags) {
    StringWriter out = new StringWriter();
    int status =
        new CommandLine(new WebhooksCommand())
            .setOut(new PrintWriter(out, true))
            .execute(Stream.concat(redisFlags(), Stream.of(flags)).toArray(String[]::new));
    assertThat(status).isZero();
    return out.toString().strip();
  }

  /** The hash in which a sale keeps its followers' fields. */
  String saleKey(SaleApi sale) {
    return prefix + ":{" + sale.id() + "}:sale";
  }

  /** The subcommand in a JVM of its own, with only Redis's flags set. The caller must close it. */
  Child spawn(String... flags) {
    return spawn(List.of(), flags);
  }

  Child spawn(List<String> jvmFlags, String... flags) {
    String[] arguments =
        Stream.of(Stream.of("webhooks"), redisFlags(), Stream.of(flags))
            .flatMap(some -> some)
            .toArray(String[]::new);
    return new Child(Program.command(jvmFlags, arguments));
  }

  /** A sale of three events that only a follower can keep from being deleted. */
  SaleApi finishedSale() {
    SaleApi sale = api.newSale("{'items':[{'sku':'shoe','stock':1}],'holdSeconds':0}");
    sale.buyShoe("ann", null).expect("201");
    sale.patch("{'closesAt':'2000-01-01T00:00:00Z'}").expect("200");
    return sale;
  }

  private Stream<String> redisFlags() {
    return Stream.of(
        "--redis=" + redisUrl, "--key-prefix=" + prefix, "--request-timeout-millis=10000");
  }

  @Override
  public void close() {
    senders.forEach(Sender::stop);
    shop.close();
    instance.close();
    log.close();
  }
}
