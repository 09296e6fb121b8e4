package dev.stockade.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class CommandLineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --http-port 70000                                | --http-port
      --http-port eighty                               | --http-port
      --max-in-flight 0                                | --max-in-flight
      --request-timeout-millis 1                       | --request-timeout-millis
      --http-host 192.0.2.1 --redis redis://127.0.0.1:1 | --shop-keys
      --http-host 192.0.2.1 --admin-keys s3cret        | --redis
      --shop-keys s3cret --admin-keys s3cret           | --shop-keys
      --keys s3cret                                    | --keys
      --keys ann:s3cret                                | --keys
      --keys ann:s3cret:support                        | --keys
      --keys :support:s3cret                           | --keys
      --keys ann:support:                              | --keys
      --keys ann:support:s3cret,bob:reader:s3cret      | --keys
      --keys ann:reader:s3cret --admin-keys s3cret     | --keys
      --stall-timeout-seconds 0                        | --stall-timeout-seconds
      --max-unsent-megabytes 0                         | --max-unsent-megabytes
      --redis http://ann:s3cret@127.0.0.1              | --redis
      --redis redis-sentinel://:s3cret@127.0.0.1:1     | --redis
      --redis redis://127.0.0.1:1 --wait-replicas most | --wait-replicas
      --wait-replicas 1                                | --wait-replicas
      --key-prefix a{b}                                | --key-prefix
      --log-format xml                                 | --log-format
      --data-dir pom.xml                               | --data-dir
      --redis-pasword=s3cret                           | --redis-pasword
      """)
  void aBadValueEndsItWithOneLineThatNamesTheSetting(String arguments, String setting) {
    assertComplaint(Map.of(), setting, ("--log-level error " + arguments).split(" "));
  }

  @Test
  void aVariableStandsForItsFlag() {
    assertComplaint(
        Map.of("STOCKADE_MAX_IN_FLIGHT", "0", "STOCKADE_LOG_LEVEL", "error"),
        "STOCKADE_MAX_IN_FLIGHT");
  }

  @Test
  void theFlagWinsOverItsVariable() {
    CommandLine commandLine =
        Main.commandLine(Map.of("STOCKADE_HTTP_PORT", "1", "STOCKADE_MAX_IN_FLIGHT", "7"));

    commandLine.parseArgs("--http-port", "2");

    assertThat(commandLine.getCommandSpec().findOption("--http-port").<Integer>getValue())
        .isEqualTo(2);
    assertThat(commandLine.getCommandSpec().findOption("--max-in-flight").<Integer>getValue())
        .isEqualTo(7);
  }

  @Test
  void aPortThatIsTakenIsNamed() {
    String port = Integer.toString(Instance.shared(0).port());
    try (Child second =
        new Child(
            Program.command(
                List.of(), "--http-port", port, "--redis", RedisServer.shared().url()))) {
      assertThat(second.awaitExit()).isEqualTo(2);
      assertThat(second.output()).contains("--http-port", port);
    }
  }

  @Test
  void helpListsTheFlagsAndSubcommandsButNoSecret() {
    StringWriter out = new StringWriter();

    int status =
        Main.commandLine(Map.of("STOCKADE_ADMIN_KEYS", "s3cret"))
            .setOut(new PrintWriter(out))
            .execute("--help");

    assertThat(status).isZero();
    assertThat(out.toString())
        .contains("--wait-replicas", "--demo", "import", "audit", "rush", "sink")
        .doesNotContain("s3cret", "${");
  }

  private static void assertComplaint(
      Map<String, String> environment, String setting, String... arguments) {
    StringWriter errors = new StringWriter();

    int status =
        Main.commandLine(environment).setErr(new PrintWriter(errors, true)).execute(arguments);

    assertThat(status).isEqualTo(2);
    assertThat(errors.toString()).hasLineCount(1).contains(setting).doesNotContain("s3cret");
  }
}
