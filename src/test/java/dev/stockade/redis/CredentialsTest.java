package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Api;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Passwords, ACL users and TLS. */
class CredentialsTest {
  private static final String PASSWORD = "p+ss:w@rd";

  @AutoClose final Log log = new Log();

  @Test
  void aPasswordAndADatabaseComeFromTheUrl() {
    try (RedisServer redis = RedisServer.start("requirepass " + PASSWORD)) {
      assertSells("redis://:p+ss:w%40rd@" + redis.address() + "/3");

      assertThat(redis.info("db3")).startsWith("keys=");
      assertThat(redis.info("db0")).isEmpty();
    }
  }

  @Test
  void aWrongPasswordIsReportedButNotShown() {
    try (RedisServer redis = RedisServer.start("requirepass " + PASSWORD)) {
      assertRefused("WRONGPASS", "redis://:hunter2@" + redis.address());

      assertThat(log.text()).doesNotContain("hunter2");
    }
  }

  @Test
  void theDocumentedAclUserIsEnough() throws IOException {
    String user =
        Files.readAllLines(Path.of("docs", "redis.md")).stream()
            .filter(line -> line.startsWith("user stockade "))
            .findFirst()
            .orElseThrow();
    try (RedisServer redis = RedisServer.start("requirepass root", user);
        Instance instance =
            Instance.start(
                redis.url(),
                "--redis-username=stockade",
                "--redis-password=SECRET",
                "--wait-replicas=all",
                "--request-timeout-millis=30000")) {
      Api api = instance.api();
      SaleApi sale = sellThrough(api);
      String token = api.post("/v1/locks/job/acquire", "{}").expect("200").text("token");
      api.post("/v1/locks/job/release", "{'token':'" + token + "'}").expect("200");
      api.get("/v1/sales").expect("200");
      api.delete(sale.path() + "?force=true").expect("204");

      DoctorTest.doctor(0, redis.url(), "--redis-username=stockade", "--redis-password=SECRET");

      assertThat(redis.call("acl", "log")).as("commands that were denied").isEmpty();
    }
  }

  @Test
  void sentinelsHaveAPasswordOfTheirOwn() {
    try (RedisServer master = RedisServer.start("requirepass " + PASSWORD);
        RedisServer sentinel =
            sentinelOf(
                master.port(), "requirepass watchword", "sentinel auth-pass main " + PASSWORD)) {
      String url = "redis-sentinel://" + sentinel.address() + "/main";

      assertSells(url, "--redis-password", PASSWORD, "--sentinel-password", "watchword");
      assertRefused("NOAUTH", url, "--redis-password", PASSWORD);
    }
  }

  @Test
  void everyNodeOfAClusterGetsThePassword() {
    try (ClusterDeployment redis = new ClusterDeployment(0, "requirepass " + PASSWORD)) {
      String oneSeed = "redis-cluster://" + redis.nodes().get(0).address();
      try (Instance instance =
          Instance.start(oneSeed, "--redis-password", PASSWORD, "--request-timeout-millis=30000")) {
        for (String shard : new String[] {"a", "b", "c"}) {
          instance
              .api()
              .put("/v1/sales/" + shard, "{'items':[{'sku':'shoe','stock':1}]}")
              .expect("201");
        }
      }
    }
  }

  @Test
  void tlsNeedsATrustedCertificateForTheRightName() {
    Certificate certificate = Certificate.forLoopbackAddress();
    int port = Loopback.freePort();
    try (RedisServer redis = RedisServer.start(certificate.configuration(port))) {
      String url = "rediss://" + Loopback.HOST + ":" + port;

      assertSells(url, certificate.flag());
      assertThat(redis.call("dbsize").toInteger()).isPositive();
      assertRefused("certification path", url);
      assertRefused("No name matching localhost", "rediss://localhost:" + port, certificate.flag());
    }
  }

  @Test
  void tlsCoversSentinelsAndTheMasterThatTheyName() {
    Certificate certificate = Certificate.forLoopbackAddress();
    int masterPort = Loopback.freePort();
    int sentinelPort = Loopback.freePort();
    try (RedisServer master = RedisServer.start(certificate.configuration(masterPort));
        RedisServer sentinel =
            sentinelOf(
                masterPort, certificate.configuration(sentinelPort), "tls-replication yes")) {
      assertSells(
          "rediss-sentinel://" + Loopback.HOST + ":" + sentinelPort + "/main", certificate.flag());

      assertThat(master.call("dbsize").toInteger()).isPositive();
      assertThat(sentinel.info("sentinel_masters")).isEqualTo("1");
    }
  }

  @Test
  void tlsCoversACluster() {
    Certificate certificate = Certificate.forLoopbackAddress();
    int port = Loopback.freePort();
    try (RedisServer node =
        RedisServer.start(
            certificate.configuration(port),
            "cluster-enabled yes",
            "tls-cluster yes",
            "cluster-port " + Loopback.freePort())) {
      node.call("cluster", "addslotsrange", 0, 16_383);

      assertSells("rediss-cluster://" + Loopback.HOST + ":" + port, certificate.flag());
    }
  }

  @Test
  void aClusterMayAnnounceAddressesWhileItsCertificateNamesAHost() {
    Certificate certificate = Certificate.naming("DNS:localhost");
    int port = Loopback.freePort();
    try (RedisServer node =
        RedisServer.start(
            certificate.configuration(port),
            "cluster-enabled yes",
            "tls-cluster yes",
            "cluster-announce-ip " + Loopback.HOST,
            "cluster-port " + Loopback.freePort())) {
      node.call("cluster", "addslotsrange", 0, 16_383);

      assertSells("rediss-cluster://localhost:" + port, certificate.flag());
    }
  }

  @ParameterizedTest
  @CsvSource({"DNS:localhost, true", "IP:127.0.0.1, true", "DNS:elsewhere.invalid, false"})
  void anAnnouncedAddressNeedsItsOwnNameOrTheHostOfTheUrl(String name, boolean accepted)
      throws IOException {
    Certificate ofSentinel = Certificate.naming("DNS:localhost");
    Certificate ofMaster = Certificate.naming(name);
    Path both = ofMaster.pem().resolveSibling("both.pem");
    Files.writeString(both, Files.readString(ofSentinel.pem()) + Files.readString(ofMaster.pem()));
    int masterPort = Loopback.freePort();
    int sentinelPort = Loopback.freePort();
    try (RedisServer master = RedisServer.start(ofMaster.configuration(masterPort));
        RedisServer sentinel =
            sentinelOf(
                masterPort,
                ofSentinel.configuration(sentinelPort),
                "tls-ca-cert-file " + both,
                "tls-replication yes")) {
      String url = "rediss-sentinel://localhost:" + sentinelPort + "/main";
      if (accepted) {
        assertSells(url, "--redis-ca-file=" + both);
      } else {
        assertRefused("No subject alternative", url, "--redis-ca-file=" + both);
      }

      assertThat(master.call("dbsize").toInteger() > 0).isEqualTo(accepted);
      assertThat(sentinel.info("sentinel_masters")).isEqualTo("1");
    }
  }

  @Test
  void aServerMayAskForAClientCertificate() {
    Certificate certificate = Certificate.forLoopbackAddress();
    int port = Loopback.freePort();
    try (RedisServer redis =
        RedisServer.start(certificate.configuration(port), "tls-auth-clients yes")) {
      String url = "rediss://" + Loopback.HOST + ":" + port;
      String cert = "--redis-cert-file=" + certificate.pem();

      assertRefused("is unavailable", url, certificate.flag());
      assertSells(url, certificate.flag(), cert, "--redis-key-file=" + certificate.key());
      assertThat(DoctorTest.doctor(2, url, cert)).contains("--redis-key-file");
      assertThat(redis.call("dbsize").toInteger()).isPositive();
    }
  }

  @Test
  void sentinelsMayHaveAnAclUser() {
    try (RedisServer master = RedisServer.start();
        RedisServer sentinel =
            sentinelOf(master.port(), "user default off", "user shop on >watchword +@all")) {
      String url = "redis-sentinel://" + sentinel.address() + "/main";

      assertSells(url, "--sentinel-username=shop", "--sentinel-password=watchword");
      assertRefused("WRONGPASS", url, "--sentinel-password=watchword");
    }
  }

  private static RedisServer sentinelOf(int masterPort, String... configuration) {
    return RedisServer.sentinel(
        "sentinel monitor main " + Loopback.HOST + " " + masterPort + " 1",
        String.join("\n", configuration));
  }

  private static void assertSells(String url, String... flags) {
    try (Instance instance = Instance.start(url, flags)) {
      sellThrough(instance.api());
    }
  }

  private void assertRefused(String cause, String url, String... flags) {
    try (Instance instance = Instance.startUnready(url, flags)) {
      log.await(cause);
      instance.api().get("/readyz").expect("503 unavailable");
    }
  }

  private static SaleApi sellThrough(Api api) {
    SaleApi sale = api.sale("drop");
    Wait.untilAsserted(
        () ->
            assertThat(api.put(sale.path(), "{'items':[{'sku':'shoe','stock':2}]}").status())
                .isIn(200, 201));
    sale.act("confirm", sale.buyShoe("ann", "k").expect("201")).expect("200");
    sale.assertConsistent();
    return sale;
  }

  private record Certificate(Path pem, Path key) {
    static Certificate forLoopbackAddress() {
      return naming("IP:127.0.0.1");
    }

    static Certificate naming(String name) {
      Path folder = Child.scratch("tls-");
      String command =
          "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
              + " -subj /CN=redis -keyout key.pem -out cert.pem -addext subjectAltName="
              + name;
      try (Child openssl =
          new Child(new ProcessBuilder("sh", "-c", command).directory(folder.toFile()))) {
        assertThat(openssl.awaitExit()).as(openssl.output()).isZero();
      }
      return new Certificate(folder.resolve("cert.pem"), folder.resolve("key.pem"));
    }

    String configuration(int port) {
      return """
          tls-port %d
          tls-cert-file "%s"
          tls-key-file "%s"
          tls-ca-cert-file "%2$s"
          tls-auth-clients no"""
          .formatted(port, pem, key);
    }

    String flag() {
      return "--redis-ca-file=" + pem;
    }
  }
}
