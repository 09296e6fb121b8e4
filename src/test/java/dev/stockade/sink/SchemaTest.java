package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.sink.Rig.RunningSink;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.SaleApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SchemaTest {
  @AutoClose private final Rig rig = new Rig();

  @Test
  void theColumnsAreThoseThatTheManualPromises() throws IOException {
    rig.startSink();

    assertThat(
            rig.database.lines(
                """
                SELECT table_name::text, column_name::text, is_nullable::text,
                  replace(replace(data_type, 'timestamp with time zone', 'timestamptz'), 'ARRAY', 'bigint[]')
                FROM information_schema.columns WHERE table_schema = 'stockade'
                """))
        .containsExactlyInAnyOrderElementsOf(documentedColumns());
  }

  @Test
  void aNewerSchemaIsLeftAloneWhileTheLagGrows() {
    RunningSink sink = rig.startSink();
    rig.database.query("UPDATE stockade.sink SET schema_version = 99");
    rig.log.await("the schema has version 99, and this Stockade knows only " + Schema.VERSION);

    rig.api.newSale(Rig.SHOES);

    sink.awaitMetric("lag_events", 1);
    assertThat(rig.database.query("TABLE stockade.sales")).isEmpty();
  }

  @Test
  void aRoleNeedsNoRightBeyondASchemaOfItsOwn() {
    String role = "writer_" + rig.database.name();
    rig.database.query("CREATE ROLE " + role + " LOGIN PASSWORD 'plain'");
    String url = rig.database.url().replaceFirst("//.*@", "//" + role + ":plain@");
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    RunningSink sink = rig.startUnreadySink(url);
    rig.log.await("permission denied for database");
    sink.management().get("/readyz").expect("503 unavailable");
    sink.management().get("/livez").expect("200");

    rig.database.query("CREATE SCHEMA stockade AUTHORIZATION " + role);

    sink.management().awaitReady();
    rig.awaitCopy(sale);
  }

  @Test
  void aDatabaseThatCannotHoldEveryScriptIsRefused() {
    rig.startUnreadySink(
        PostgresServer.shared().newDatabase("ENCODING LATIN1 TEMPLATE template0").url());

    rig.log.await("the database's encoding is LATIN1, but must be UTF8");
  }

  private static List<String> documentedColumns() throws IOException {
    Pattern heading = Pattern.compile("### `(\\w+)`");
    Pattern column = Pattern.compile("\\| (`.+`) \\| ([\\w\\[\\]]+)( or null)? \\|.*");
    List<String> columns = new ArrayList<>();
    String table = "";
    for (String line : Files.readAllLines(Path.of("docs/postgres.md"))) {
      Matcher match = heading.matcher(line);
      if (match.matches()) {
        table = match.group(1);
      } else if (line.startsWith("#")) {
        table = "";
      } else if (!table.isEmpty() && match.usePattern(column).matches()) {
        String rest = (match.group(3) == null ? "NO|" : "YES|") + match.group(2);
        for (String name : match.group(1).replace("`", "").split(", ", -1)) {
          columns.add(table + "|" + name + "|" + rest);
        }
      }
    }
    return columns;
  }
}
