package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.app.Main;
import dev.stockade.cli.SinkCommand;
import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.PostgresServer.Database;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;

/** A service with a key prefix and a database of its own, since a sink copies all that it sees. */
final class Rig implements AutoCloseable {
  static final String SHOES = "{'items':[{'sku':'shoe','stock':100000}]}";

  private static final List<String> TABLES =
      List.of("sales", "purchases", "purchase_items", "items", "events");

  final String prefix;
  final Database database;
  final Api api;
  final Log log;

  private final String redisUrl;
  private final Instance instance;
  private final List<RunningSink> sinks = new ArrayList<>();

  /** A sink inside the test's JVM. */
  record RunningSink(String deployment, Api management) {
    void awaitMetric(String name, long value) {
      Wait.untilAsserted(
          () ->
              assertThat(Scrape.of(management).value("stockade_sink_" + name))
                  .isEqualTo((double) value));
    }

    void stop() {
      Loopback.VERTX.undeploy(deployment).otherwiseEmpty().await();
    }
  }

  /** How a subcommand ended. */
  record Ending(int status, String output) {}

  Rig() {
    this(RedisServer.shared().url());
  }

  Rig(String redisUrl) {
    this(redisUrl, PostgresServer.shared().newDatabase());
  }

  Rig(String redisUrl, Database database) {
    this(redisUrl, database, "sink-" + Ids.random());
  }

  Rig(String redisUrl, Database database, String prefix, String... serviceFlags) {
    this.prefix = prefix;
    this.redisUrl = redisUrl;
    this.database = database;
    Stream<String> usual = Stream.of("--key-prefix", prefix, "--request-timeout-millis", "30000");
    instance =
        Instance.start(
            redisUrl, Stream.concat(usual, Stream.of(serviceFlags)).toArray(String[]::new));
    api = instance.api();
    // After the first instance, which resets the loggers.
    log = new Log();
  }

  private String[] sinkFlags(String postgresUrl, int managementPort) {
    return new String[] {
      "--redis=" + redisUrl,
      "--key-prefix=" + prefix,
      "--request-timeout-millis=30000",
      "--postgres=" + postgresUrl,
      "--management-port=" + managementPort
    };
  }

  /** A sink in a JVM of its own, which the caller must close. */
  Child spawnSink(String postgresUrl, int managementPort, String... flags) {
    return spawnSink(List.of(), postgresUrl, managementPort, flags);
  }

  Child spawnSink(List<String> jvmFlags, String postgresUrl, int managementPort, String... flags) {
    String[] arguments =
        Stream.of(new String[] {"sink"}, sinkFlags(postgresUrl, managementPort), flags)
            .flatMap(Stream::of)
            .toArray(String[]::new);
    return new Child(Program.command(jvmFlags, arguments));
  }

  RunningSink startSink() {
    return startSink(database.url());
  }

  RunningSink startSink(String postgresUrl) {
    RunningSink sink = startUnreadySink(postgresUrl);
    sink.management.awaitReady();
    return sink;
  }

  RunningSink startUnreadySink(String postgresUrl, String... flags) {
    int port = Loopback.freePort();
    SinkCommand command = new SinkCommand();
    new CommandLine(command)
        .setOverwrittenOptionsAllowed(true)
        .parseArgs(
            Stream.concat(Stream.of(sinkFlags(postgresUrl, port)), Stream.of(flags))
                .toArray(String[]::new));
    RunningSink sink =
        new RunningSink(Loopback.VERTX.deployVerticle(command.verticle()).await(), new Api(port));
    sinks.add(sink);
    return sink;
  }

  /** A closed sale with three events, which only a sink keeps from being deleted. */
  SaleApi finishedSale() {
    SaleApi sale = api.newSale("{'items':[{'sku':'shoe','stock':1}],'holdSeconds':0}");
    sale.buyShoe("ann", null).expect("201");
    sale.patch("{'closesAt':'2000-01-01T00:00:00Z'}").expect("200");
    return sale;
  }

  /** Makes this many holds, a multiple of 500. */
  static void buyMany(SaleApi sale, int purchases) {
    String buy = "{'action':'buy','body':{'items':[{'sku':'shoe'}]}}";
    for (int made = 0; made < purchases; made += 500) {
      sale.batch(Collections.nCopies(500, buy));
    }
  }

  static void upgradeSchema(Database database) {
    PostgresUrl url = PostgresUrl.parse(database.url());
    try (Session session = new Connector(url, url.target(), Duration.ofMinutes(1)).connect()) {
      Schema.upgrade(session);
      session.commit();
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  void backUp() {
    database.query("CREATE SCHEMA backup");
    TABLES.forEach(
        name -> database.query("CREATE TABLE backup.%s AS TABLE stockade.%1$s".formatted(name)));
  }

  /** Sets all tables back to the backup, in one transaction. */
  void restore() {
    String statements =
        TABLES.stream()
            .map("DELETE FROM stockade.%s; INSERT INTO stockade.%1$s TABLE backup.%1$s;"::formatted)
            .collect(Collectors.joining());
    database.query("DO $$ BEGIN " + statements + " END $$");
  }

  /** Waits until the sale's row stands at the end of its feed. */
  void awaitCopy(SaleApi sale) {
    Wait.until(
        "the sink has copied " + sale.id(),
        () ->
            database
                .lines(
                    "SELECT least(seq, filled_seq) FROM stockade.sales"
                        + " WHERE id = $1 AND created_at = $2::text::timestamptz",
                    sale.id(),
                    sale.read().text("createdAt"))
                .equals(List.of(sale.read().json().getLong("seq").toString())));
  }

  /** Waits for the copy, and has {@code audit --postgres} compare it with Redis. */
  void assertCopied(SaleApi sale) {
    awaitCopy(sale);
    Ending audit = audit(sale, "--postgres", database.url());
    assertThat(audit.status).as(audit.output).isZero();
  }

  Ending audit(SaleApi sale, String... flags) {
    return run(
        Stream.concat(Stream.of("audit", sale.id(), "--url", api.url()), Stream.of(flags))
            .toArray(String[]::new));
  }

  static Ending run(String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    int status = Main.commandLine(Map.of()).setOut(writer).setErr(writer).execute(arguments);
    return new Ending(status, output.toString());
  }

  /** The name of one of a sale's keys in Redis. */
  String key(SaleApi sale, String part) {
    return prefix + ":{" + sale.id() + "}:" + part;
  }

  @Override
  public void close() {
    sinks.forEach(RunningSink::stop);
    instance.close();
    log.close();
  }
}
