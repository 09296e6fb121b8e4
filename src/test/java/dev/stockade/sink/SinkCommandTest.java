package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.cli.SinkCommand;
import dev.stockade.config.BadSetting;
import dev.stockade.sink.Rig.Ending;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class SinkCommandTest {
  @Test
  void itOutwaitsAWrongPasswordWithoutLoggingItAndStopsOnASignal() {
    int port = Loopback.freePort();
    try (Rig rig = new Rig()) {
      String role = "late_" + rig.database.name();
      String url = rig.database.url().replaceFirst("//\\w+:", "//" + role + ":");
      SaleApi sale = rig.api.newSale(Rig.SHOES);
      try (Child sink = rig.spawnSink(url, port, "--log-level=debug")) {
        Wait.untilAsserted(() -> assertThat(sink.output()).contains("authentication failed"));
        rig.database.query(
            "CREATE ROLE %s SUPERUSER LOGIN PASSWORD '%s'"
                .formatted(role, PostgresServer.PASSWORD));
        new Api(port).awaitReady();
        rig.awaitCopy(sale);

        sink.signal("TERM");

        assertThat(sink.awaitExit()).isZero();
        assertThat(sink.output()).containsOnlyOnce("authentication failed").doesNotContain("hush");
      }
    }
  }

  @Test
  void tlsIsUsedWhereOfferedAndVerifiedWhereAsked() {
    try (Rig rig = new Rig()) {
      SaleApi sale = rig.api.newSale(Rig.SHOES);
      String url = rig.database.url();
      Ending unoffered = rig.audit(sale, "--postgres", url + "?sslmode=require");
      assertThat(unoffered.output()).containsIgnoringCase("SSL");
      Path certificate = PostgresServer.shared().enableTls("127.0.0.2");

      rig.startSink();

      assertThat(
              rig.database.lines(
                  "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)"
                      + " WHERE application_name = 'stockade' AND datname = current_database()"))
          .containsExactly("true");
      String verified = url + "?sslrootcert=" + certificate + "&sslmode=";
      assertThat(rig.audit(sale, "--postgres", verified + "verify-ca").status()).isZero();
      Ending otherHost = rig.audit(sale, "--postgres", verified + "verify-full");
      assertThat(otherHost.status()).as(otherHost.output()).isEqualTo(2);
    }
  }

  // Through the flags alone: the whole command would take over this JVM's log.
  @ParameterizedTest
  @CsvSource({
    "--postgres=postgresql://u:hush@h/d, --log-level=info, --redis (STOCKADE_REDIS) must be the URL",
    "--redis=redis://h, --log-level=info, --postgres (STOCKADE_POSTGRES) is required",
    "--redis=redis://h, --postgres=mysql://u:hush@h/d, must look like postgresql://",
    "--redis=redis://h, --postgres=postgresql://u:hush@h, must look like postgresql://",
    "--redis=redis://h, --postgres=postgresql://u:hush@1@h/d, percent-encoded",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?sslmode=maybe, an sslmode that is not one of",
    "--redis=redis://h, --postgres=postgresql://u:hush%zz@h/d, percent-encoded",
    "--redis=redis://h, --postgres=postgresql://u:hush@h:70000/d, has a port that is not",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?host=other, has host",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?sslmode=verify-full, needs sslrootcert",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?sslrootcert=none.pem, is not a file",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?sslrootcert=system&sslmode=require, needs sslmode=verify-full",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?sslcert=pom.xml, both sslcert and sslkey",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?sslcert=pom.xml&sslkey=none, an sslkey that is not a file",
    "--redis=redis://h, --postgres=postgresql://u@h/d?sslpassword=hush, has sslpassword",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?connect_timeout=5s, not a number of seconds",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?target_session_attrs=master, not one of any",
    "--redis=redis://h, --postgres=postgresql://u:hush@h/d?target_session_attrs=standby, could write to"
  })
  void aBadSettingIsNamedAndNotQuoted(String first, String second, String message) {
    SinkCommand command = CommandLine.populateCommand(new SinkCommand(), first, second);

    assertThatThrownBy(command::verticle)
        .isInstanceOf(BadSetting.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hush");
  }
}
