package dev.stockade.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.sink.Rig.Ending;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.PostgresServer.Database;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.json.JsonObject;
import io.vertx.core.net.NetServer;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a managed PostgreSQL is reached. */
class ConnectionTest {
  @ParameterizedTest
  @ValueSource(strings = {"session", "transaction"})
  void itCopiesAndAuditsThroughPgBouncerAndLeavesNoSettingBehind(String mode) throws IOException {
    try (Rig rig = new Rig();
        PgBouncer pooler = new PgBouncer(rig.database, mode)) {
      List<SaleApi> sales = Stream.generate(() -> rig.api.newSale(Rig.SHOES)).limit(6).toList();
      rig.startSink(pooler.url());
      Crowd.of(120, i -> sales.get(i % sales.size()).buyShoeAsync("b" + i, null));

      sales.forEach(rig::awaitCopy);

      Ending audit = rig.audit(sales.get(0), "--postgres", pooler.url());
      assertThat(audit.status()).as(audit.output()).isZero();
      assertThat(rig.log.linesWith("Cannot")).isEmpty();
      PgConnectOptions options = PgConnectOptions.fromUri(pooler.url().replace("+", "%2B"));
      options.getProperties().remove("extra_float_digits");
      PgConnection neighbour = PgConnection.connect(Loopback.VERTX, options).await();
      for (int session = 0; session < 6; session++) {
        assertThat(
                neighbour
                    .query("SHOW statement_timeout")
                    .execute()
                    .await()
                    .iterator()
                    .next()
                    .getString(0))
            .isEqualTo("0");
      }
      neighbour.close();
    }
  }

  @Test
  void afterAFailoverItLeavesTheServerThatHasBecomeReadOnly() throws SQLException {
    try (PostgresServer old = new PostgresServer();
        Rig rig = new Rig(RedisServer.shared().url(), old.newDatabase());
        PostgresServer standby = old.startStandby()) {
      Database replica = new Database(standby, rig.database.name());
      String both = before(rig.database, standby.port());
      SaleApi sale = rig.api.newSale(Rig.SHOES);
      rig.startSink(both + "?target_session_attrs=read-write");
      rig.awaitCopy(sale);
      for (String target : List.of("any", "primary", "read-only", "standby", "prefer-standby")) {
        assertThat(portFor(both, target))
            .as(target)
            .isEqualTo(target.equals("primary") ? old.port() : standby.port());
      }
      assertThat(portFor(rig.database.url(), "prefer-standby")).isEqualTo(old.port());
      assertThatThrownBy(() -> portFor(rig.database.url(), "standby"))
          .hasMessage("the server is not a standby");

      // The sink's connections stay open.
      old.set("default_transaction_read_only", "on");
      sale.buyShoe("ann", null).expect("201");
      rig.log.await(old.port() + ": the server is read-only");
      replica.query("SELECT pg_promote()");

      Ending audit = rig.audit(sale, "--postgres", replica.url(), "--sink-wait-seconds=60");
      assertThat(audit.output()).contains("PostgreSQL matches Redis at event 2.");
    }
  }

  @Test
  void aServerThatNeverAnswersIsLeftAfterConnectTimeout() {
    AtomicInteger hungUp = new AtomicInteger();
    NetServer silent =
        Loopback.VERTX
            .createNetServer()
            .connectHandler(socket -> socket.closeHandler(closed -> hungUp.incrementAndGet()))
            .listen(0, Ports.HOST)
            .await();
    try (Rig rig = new Rig()) {
      SaleApi sale = rig.api.newSale(Rig.SHOES);
      String parameters = "?connect_timeout=2&keepalives=1&gssencmode=disable";
      String address = Ports.HOST + ":" + silent.actualPort();

      rig.startUnreadySink("postgresql://u@" + address + "/d" + parameters);
      rig.startSink(before(rig.database, silent.actualPort()) + parameters);

      rig.awaitCopy(sale);
      rig.log.await("no answer within 2 s");
      Wait.until("no connection is left hanging", () -> hungUp.get() >= 2);
    } finally {
      silent.close();
    }
  }

  @Test
  void aClientCertificateAndTheSystemsRootsAreUsed(@TempDir Path folder) throws Exception {
    try (PostgresServer server = new PostgresServer();
        Rig rig = new Rig(RedisServer.shared().url(), server.newDatabase())) {
      Path roots = trustStore(server.enableTls(Ports.HOST), folder);
      String certificate = server.newCertifiedRole("certified");
      String url = rig.database.url().replaceFirst("//.*@", "//certified@");
      SaleApi sale = rig.api.newSale(Rig.SHOES);
      String verified = url + "?sslrootcert=system&" + certificate;
      assertThat(rig.audit(sale, "--postgres", url + "?sslmode=require").output())
          .contains("requires a valid client certificate");
      assertThat(rig.audit(sale, "--postgres", verified).output())
          .contains("unable to find valid certification path");

      int port = Ports.free();
      List<String> trusting =
          List.of(
              "-Djavax.net.ssl.trustStore=" + roots, "-Djavax.net.ssl.trustStorePassword=roots");
      try (Child sink = rig.spawnSink(trusting, verified, port)) {
        sink.runsUntil("it is ready", () -> sink.output().contains("Ready"));
        rig.awaitCopy(sale);
      }
    }
  }

  @Test
  void otherParametersReachTheServerAsSettings() throws SQLException {
    String url =
        PostgresServer.shared().newDatabase().url()
            + "?application_name=a+b&shop.note=one%20-c%5C&options=-c%20work_mem%3D7MB";

    JsonObject settings =
        ask(
            url,
            "SELECT current_setting('application_name') AS name, current_setting('shop.note') AS note,"
                + " current_setting('work_mem') AS memory");

    assertThat(settings)
        .isEqualTo(JsonObject.of("name", "a+b", "note", "one -c\\", "memory", "7MB"));
  }

  /** The database's URL, with another server to try first. */
  private static String before(Database database, int port) {
    return database.url().replace("@", "@" + Ports.HOST + ":" + port + ",");
  }

  private static int portFor(String url, String target) throws SQLException {
    return ask(url + "?target_session_attrs=" + target, "SELECT inet_server_port() AS port")
        .getInteger("port");
  }

  private static JsonObject ask(String url, String query) throws SQLException {
    PostgresUrl parsed = PostgresUrl.parse(url);
    try (Session session =
        new Connector(parsed, parsed.target(), Duration.ofMinutes(1)).connect()) {
      return session.firstRow(query);
    }
  }

  private static Path trustStore(Path certificate, Path folder)
      throws GeneralSecurityException, IOException {
    Path file = folder.resolve("roots.p12");
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (InputStream in = Files.newInputStream(certificate);
        OutputStream out = Files.newOutputStream(file)) {
      store.setCertificateEntry(
          "root", CertificateFactory.getInstance("X.509").generateCertificate(in));
      store.store(out, "roots".toCharArray());
    }
    return file;
  }
}
