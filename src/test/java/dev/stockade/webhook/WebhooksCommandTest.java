package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.cli.WebhooksCommand;
import dev.stockade.config.BadSetting;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Jvm;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wire;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.PfxOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

  @Test
  void theOldestUnfinishedConnectionToItsProbesMakesRoom() throws IOException {
    List<Wire> unfinished = new ArrayList<>();
    try (Rig rig = new Rig()) {
      Api probes = rig.start().management();
      while (unfinished.size() <= 100) {
        unfinished.add(new Wire(probes).send("GET /"));
      }

      assertThat(Wire.exchange(probes, Wire.last("GET", "/metrics", "")))
          .containsPattern("stockade_connections_evicted_total [1-9]");
    } finally {
      for (Wire wire : unfinished) {
        wire.close();
      }
    }
  }

  @Test
  void anEndpointThatIsNotWhatItShouldBeIsNamedWithoutItsSecrets() {
    NetServer echo =
        Loopback.VERTX
            .createNetServer()
            .connectHandler(
                socket -> socket.handler(bytes -> socket.write(bytes.slice(5, bytes.length()))))
            .listen(0, Ports.HOST)
            .await();
    try (Rig rig = new Rig()) {
      rig.start("--name=absent", "--to=http://" + Ports.HOST + ":" + Ports.free() + "/hush");
      rig.api.newSale(Rig.SHOES);
      rig.log.await("Connection refused");
      assertThat(rig.log.text()).doesNotContain("hush");

      // In a process of its own, to see what the libraries log as well.
      String to = "--to=http://" + Ports.HOST + ":" + echo.actualPort() + "/hush";
      try (Child sender = rig.spawn(to, "--secret=" + Rig.SECRET, "--from-start")) {
        sender.runsUntil("it has failed", () -> sender.output().contains("its answer is not HTTP"));
        sender.signal("TERM");
        sender.awaitExit();
        assertThat(sender.output()).doesNotContainIgnoringCase("hush");
      }
    } finally {
      echo.close();
    }
  }

  @Test
  void anHttpsEndpointGetsNothingUnlessItsCertificateIsTrusted(@TempDir Path folder) {
    String store = folder.resolve("shop.p12").toString();
    Child.run(
        Jvm.tool("keytool"),
        "-genkeypair",
        "-keyalg",
        "EC",
        "-dname",
        "CN=shop",
        "-ext",
        "san=ip:" + Ports.HOST,
        "-keystore",
        store,
        "-storepass",
        "secret");
    HttpServerOptions tls =
        new HttpServerOptions()
            .setSsl(true)
            .setKeyCertOptions(new PfxOptions().setPath(store).setPassword("secret"));
    try (Rig rig = new Rig();
        Shop shop = new Shop(tls)) {
      String to = "--to=" + shop.url().replace("http:", "https:");
      Rig.Sender distrusting = rig.start(to);
      SaleApi sale = rig.api.newSale(Rig.SHOES);
      rig.log.await("unable to find valid certification path");
      distrusting.stop();
      assertThat(shop.attempts).isEmpty();

      List<String> trusting =
          List.of(
              "-Djavax.net.ssl.trustStore=" + store, "-Djavax.net.ssl.trustStorePassword=secret");
      try (Child sender = rig.spawn(trusting, to, "--secret=" + Rig.SECRET)) {
        sender.runsUntil("it has delivered", () -> !shop.seqsOf(sale).isEmpty());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "HTTPS://shop.example, shop.example, 443, /",
    "http://shop_web?key=1#part, shop_web, 80, /?key=1",
    "http://a:b+c@shop.example:81/größe, shop.example, 81, /gr%C3%B6%C3%9Fe"
  })
  void aUrlIsReadAsABrowserWould(String url, String host, int port, String target) {
    RequestOptions post = EndpointUrl.parse(url).newPost();

    assertThat(List.of(post.getHost(), post.getPort(), post.getURI()))
        .isEqualTo(List.of(host, port, target));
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
          --to=https://ann:hush@hush@shop.example | percent-encoded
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
