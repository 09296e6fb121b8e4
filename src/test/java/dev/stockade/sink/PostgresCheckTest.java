package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.PostgresServer.Database;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PostgresCheckTest {
  private static final Installation NEW_INSTALLATION = new Installation("", List.of(), null);

  private final Database database = PostgresServer.shared().newDatabase();

  @Test
  void aFitDatabaseIsLeftAsItIs() {
    assertThat(check(database.url()))
        .contains("OK The tables do not exist yet")
        .doesNotContain("WARNING", "FAILURE");
    assertThat(database.query("SELECT FROM pg_namespace WHERE nspname = 'stockade'")).isEmpty();

    Rig.upgradeSchema(database);

    assertThat(check(database.url()))
        .contains("OK The schema has the current version")
        .doesNotContain("WARNING", "FAILURE");
  }

  @Test
  void eachWayOfNotConnectingHasItsRemedy() {
    assertThat(check("postgresql://u:hush@" + Ports.HOST + ":" + Ports.free() + "/d"))
        .contains("FAILURE Cannot use", "Check the host");
    assertThat(check(database.url().replace("+1", "+2"))).contains("FAILURE", "and its password");
    assertThat(check(database.url() + "none")).contains("FAILURE", "Create the database");

    database.query("ALTER DATABASE " + database.name() + " SET default_transaction_read_only = on");
    assertThat(check(database.url())).contains("the server is read-only", "Name the primary");
  }

  @Test
  void whatWouldStopASinkIsNamed() {
    String role = "checked_" + database.name();
    database.query("CREATE ROLE " + role + " LOGIN PASSWORD 'hush'");
    String url = database.url().replaceFirst("//.*@", "//" + role + ":hush@");
    assertThat(check(url))
        .contains("FAILURE The role may not", "CREATE SCHEMA stockade AUTHORIZATION " + role);

    database.query("CREATE SCHEMA stockade AUTHORIZATION " + role);
    assertThat(check(url)).doesNotContain("FAILURE");

    Rig.upgradeSchema(database);
    assertThat(check(url)).contains("FAILURE The role may not");
    database.query("UPDATE stockade.sink SET schema_version = 99");
    assertThat(check(database.url())).contains("FAILURE", "the schema has version 99");
  }

  private static String check(String url) {
    String findings =
        PostgresCheck.run(Loopback.VERTX, PostgresUrl.parse(url), NEW_INSTALLATION).await().stream()
            .map(finding -> finding.level() + " " + finding.text() + " " + finding.remedy())
            .collect(Collectors.joining("\n"));
    assertThat(findings).doesNotContain("hush");
    return findings;
  }
}
