package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.cli.WebhooksCommand;
import dev.stockade.config.BadSetting;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class WebhooksCommandTest {
  @Test
  void itLogsAndStoresNoSecretAndGivesUpItsLeaseOnASignal() {
    try (Rig rig = new Rig()) {
      rig.shop.answer = (post, response) -> {};
      SaleApi sale = rig.api.newSale(Rig.SHOES);
      String url = rig.shop.url().replace("//", "//ann:hush@") + "/hush?key=hush";
      String key = rig.prefix + ":{" + sale.id() + "}:sale";
      try (Child sender =
          rig.spawn(
              "--to=" + url,
              "--secret=" + Rig.SECRET,
              "--from-start",
              "--endpoint-timeout-seconds=1",
              "--log-level=debug")) {
        sender.runsUntil("it has failed", () -> sender.output().contains("Cannot deliver"));
        assertThat(RedisServer.shared().call("hget", key, "lease:webhook:default")).isNotNull();

        sender.signal("TERM");

        assertThat(sender.awaitExit()).isZero();
        assertThat(sender.output())
            .contains(
                "to " + rig.shop.url() + ", and will keep trying: it did not answer within 1 s")
            .doesNotContain("hush", "aHVzaG", "YW5uOmh1c2g", "ERROR");
      }
      assertThat(RedisServer.shared().call("hget", key, "lease:webhook:default")).isNull();
      assertThat(RedisServer.shared().call("hvals", rig.prefix + ":{_catalog}:sinks"))
          .map(Object::toString)
          .containsExactly(rig.shop.url());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --redis=local | --redis (STOCKADE_REDIS) must be the URL
          --to=shop.example/hush | must look like https://
          --to=ftp://shop.example/hush | must look like https://
          --to=https://ann:hush hush@shop.example | percent-encoded
          --to=https://shop.example:99999/hush | a port that cannot exist
          --secret=hushhushhushhushhushhushhushhush | --secret (STOCKADE_SECRET) must be whsec_
          --secret=whsec_hush | at least 16 random bytes
          --secret=whsec_hush!hushhushhushhushhushhushhush | in Base64
          --secret=whsec_hushhushhushhushhushhushhushhush, | must be whsec_
          --types=purchase-held,purchase.paid | "purchase.paid", which is not one of sale-created
          --name=a b | --name (STOCKADE_NAME) must be 1 to 64
          --concurrency=0 | must be from 1 to 2000
          """)
  void aBadSettingIsNamedAndNotQuoted(String flag, String message) {
    WebhooksCommand command = new WebhooksCommand();
    new CommandLine(command)
        .setOverwrittenOptionsAllowed(true)
        .parseArgs(
            "--redis=redis://h", "--to=https://shop.example", "--secret=" + Rig.SECRET, flag);

    assertThatThrownBy(command::verticle)
        .isInstanceOf(BadSetting.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hush");
  }
}
