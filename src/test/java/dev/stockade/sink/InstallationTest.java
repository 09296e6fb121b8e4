package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.cli.DoctorCommand;
import dev.stockade.sink.Rig.RunningSink;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** A database belongs to one Redis and key prefix. */
class InstallationTest {
  private static final String REFUSAL = "the database belongs to another installation";

  @AutoClose private final RedisServer redis = RedisServer.start();

  // One test gives Redis a replica, and takes it away again.
  @AutoClose
  private final Rig rig =
      new Rig(redis.url(), PostgresServer.shared().newDatabase(), "shop", "--wait-replicas=0");

  private final SaleApi sale = rig.api.newSale(Rig.SHOES);

  @ParameterizedTest(name = "with the same Redis: {0}")
  @ValueSource(booleans = {true, false})
  void aSecondInstallationIsRefusedAndChangesNothing(boolean sameRedis) {
    RunningSink first = rig.startSink();
    rig.awaitCopy(sale);
    first.stop();

    try (Rig other =
        sameRedis
            ? new Rig(redis.url(), rig.database)
            : new Rig(RedisServer.shared().url(), rig.database, rig.prefix)) {
      other.api.newSale(Rig.SHOES);
      RunningSink second = other.startUnreadySink(rig.database.url());

      second.awaitMetric("lag_events", 1);
      other.log.await(REFUSAL);
      second.management().get("/readyz").expect("503 unavailable");
      assertThat(sales()).containsExactly(sale.id() + "|false");
    }
  }

  @Test
  void aRedisThatCameBackEmptyIsRefusedUntilItTakesOver() {
    RunningSink sink = rig.startSink();
    rig.awaitCopy(sale);

    redis.call("flushall");

    rig.log.await("--take-over-from=" + owner());
    SaleApi next = rig.finishedSale();
    sink.awaitMetric("lag_events", 3);
    rig.api.delete(next.path()).expect("409 sale-in-use");
    assertThat(sales()).containsExactly(sale.id() + "|false");

    rig.startUnreadySink(rig.database.url(), "--take-over-from=" + owner());
    rig.assertCopied(next);
    Wait.untilAsserted(
        () -> assertThat(sales()).containsExactly(sale.id() + "|true", next.id() + "|false"));
  }

  @Test
  void aTakeOverThatIsLeftInTheFlagsExcusesNoLaterLoss() {
    RunningSink first = rig.startSink();
    first.stop();
    rig.database.query("UPDATE stockade.sink SET installation = 'earlier'");
    rig.startUnreadySink(rig.database.url(), "--take-over-from=earlier");
    rig.awaitCopy(sale);

    redis.call("flushall");

    rig.log.await(REFUSAL);
    assertThat(sales()).containsExactly(sale.id() + "|false");
  }

  @Test
  void dataThatMovesToAnotherRedisKeepsItsDatabase() {
    RunningSink first = rig.startSink();
    rig.awaitCopy(sale);
    first.stop();
    sale.buyShoe("ann", null).expect("201");

    try (RedisServer moved = RedisServer.start()) {
      FailoverTest.copyData(redis, moved);
      RunningSink second = rig.startUnreadySink(rig.database.url(), "--redis=" + moved.url());

      rig.assertCopied(sale);
      second.stop();
    }
  }

  @Test
  void theDoctorKnowsWhoseDatabaseItIs() {
    RunningSink sink = rig.startSink();
    rig.awaitCopy(sale);
    sink.stop();

    assertThat(doctor("shop")).endsWith("A sink can copy.\n");
    assertThat(doctor("other"))
        .contains("belongs to another installation", "--take-over-from=" + owner())
        .endsWith("A sink CANNOT copy.\n");
    assertThat(redis.call("keys", "other:*")).isEmpty();

    // As the sink of an earlier release left it.
    rig.database.query("UPDATE stockade.sink SET installation = NULL");
    assertThat(doctor("shop")).endsWith("A sink can copy.\n");
    assertThat(doctor("other")).endsWith("A sink CANNOT copy.\n");
  }

  private String doctor(String prefix) {
    StringWriter out = new StringWriter();
    new CommandLine(new DoctorCommand())
        .setOut(new PrintWriter(out))
        .execute(
            "--redis=" + redis.url(), "--key-prefix=" + prefix, "--postgres=" + rig.database.url());
    return out.toString();
  }

  private String owner() {
    return rig.database.lines("SELECT installation FROM stockade.sink").get(0);
  }

  private List<String> sales() {
    return rig.database.lines("SELECT id, deleted FROM stockade.sales ORDER BY created_at");
  }
}
