package dev.stockade.tracing;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Program;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TracingTest {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
  private static final String PARENT = "00f067aa0ba902b7";
  private static final String TRACEPARENT = "00-" + TRACE + "-" + PARENT + "-01";
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':3}],'queue':{}}";
  private static final String BUY =
      "{'action':'buy','body':{'buyer':'rosalind','items':[{'sku':'shoe'}]}}";

  @Test
  void aCollectorGetsEachRequestsWaitsAndNothingPersonal() throws IOException {
    List<ExportTraceServiceRequest> received = new CopyOnWriteArrayList<>();
    HttpServer collector = startCollector(received);
    List<String> secrets = new ArrayList<>(List.of("rosalind", "boss-key"));
    try (RedisServer master = RedisServer.start("repl-diskless-sync-delay 0");
        RedisServer replica = replicaOf(master);
        Program service = serve(master, collector)) {
      assertThat(replica.isMaster()).isFalse();
      Api api = service.api().withKey("boss-key");
      SaleApi sale = newSale(api);
      Answer bought =
          sale.via(api.withHeader("traceparent", TRACEPARENT))
              .buyShoe("rosalind", null)
              .expect("201");
      sale.batch(List.of(BUY, "{'action':'buy'}", BUY));
      Answer waiting =
          sale.buy("{'buyer':'rosalind','wait':true,'items':[{'sku':'shoe'}]}").expect("202");
      String waitUrl = waiting.text("waitUrl");
      api.get(waitUrl + "/status").expect("200");
      api.get("/v1/purchases?q=rosalind").expect("200");
      api.get("/v1/locks/rosalind").expect("200");
      api.get("/v1/sales/rosalind@example.com").expect("400 invalid-request");
      secrets.addAll(
          List.of(bought.text("token"), waitUrl.substring(waitUrl.lastIndexOf('/') + 1)));

      // The SDK's timer is set to never, so these spans leave only because a shutdown flushes them.
      service.process().signal("TERM");
      assertThat(service.process().awaitExit()).isZero();
    } finally {
      collector.stop(0);
    }

    List<Span> spans =
        received.stream()
            .flatMap(export -> export.getResourceSpansList().stream())
            .flatMap(resource -> resource.getScopeSpansList().stream())
            .flatMap(scope -> scope.getSpansList().stream())
            .toList();
    Span purchase = named(spans, "POST /v1/sales/{sale}/purchases");
    assertThat(HexFormat.of().formatHex(purchase.getTraceId().toByteArray())).isEqualTo(TRACE);
    assertThat(HexFormat.of().formatHex(purchase.getParentSpanId().toByteArray()))
        .isEqualTo(PARENT);
    assertThat(purchase.toString()).contains("\"drop\"", "\"admin\"");
    assertShowsEachWait(spans, purchase);

    List<Span> entries = childrenOf(spans, named(spans, "POST /v1/sales/{sale}/batch"));
    assertThat(entries)
        .extracting(Span::getName)
        .containsExactly("createPurchase", "createPurchase", "createPurchase");
    assertShowsEachWait(spans, entries.get(0));
    assertThat(childrenOf(spans, entries.get(1))).as("the malformed entry").isEmpty();
    assertShowsEachWait(spans, entries.get(2));

    assertThat(spans)
        .extracting(Span::getName)
        .contains("GET /wait/{ticket}/status", "GET /v1/purchases")
        .doesNotContain("GET /readyz");
    assertThat(received.toString()).contains("\"stockade\"").doesNotContain(secrets);
  }

  @Test
  void theSlowLogBlamesWhateverHeldTheRequestUp() {
    try (Log log = new Log();
        RedisServer master = RedisServer.start("repl-diskless-sync-delay 0");
        RedisServer replica = replicaOf(master);
        Instance instance =
            Instance.start(
                master.url(),
                "--admin-keys=boss-key",
                "--log-slow-millis=300",
                "--request-timeout-millis=1500")) {
      Api api = instance.api().withKey("boss-key");
      SaleApi sale = newSale(api).via(api.withHeader("traceparent", TRACEPARENT));
      sale.via(api).buyShoe("rosalind", null).expect("201");
      sale.api()
          .get(
              sale.path() + "/events?after=" + sale.read().json().getLong("seq") + "&waitSeconds=1")
          .expect("200");
      assertThat(log.linesWith("listEvents")).as("a wait that was asked for").isEmpty();

      replica.process().freeze();
      sale.batch(List.of(BUY));
      assertBlames(log, "sendBatch", "replicas_ms");
      replica.process().thaw();

      master.process().freeze();
      sale.api().get(sale.path() + "?sku=shoe");
      assertBlames(log, "getSale", "redis_ms");
      master.process().thaw();
      assertThat(log.text()).doesNotContain("rosalind", "boss-key");
    }
  }

  @Test
  void aStallCannotFloodTheLog() {
    SlowLog slow = new SlowLog(Duration.ZERO);
    long now = System.nanoTime();
    try (Log log = new Log()) {
      for (int i = 0; i <= 100; i++) {
        long end = i < 100 ? now : now + Duration.ofSeconds(2).toNanos();
        slow.report(
            new AnsweredRequest(
                "flood", "GET", "/", null, null, 200, "ok", name -> null, now, end, new Timeline()),
            null);
      }
      assertThat(log.linesWith("flood")).hasSize(21).last().asString().endsWith("skipped=80");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "OTEL_SERVICE_NAME=shop, false",
    "OTEL_EXPORTER_OTLP_ENDPOINT=, false",
    "OTEL_EXPORTER_OTLP_ENDPOINT=x, true",
    "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=x, true",
    "OTEL_TRACES_EXPORTER=otlp, true",
    "OTEL_EXPORTER_OTLP_ENDPOINT=x OTEL_TRACES_EXPORTER=none, false",
    "OTEL_EXPORTER_OTLP_ENDPOINT=x OTEL_SDK_DISABLED=true, false"
  })
  void onlyItsVariablesSwitchItOn(String variables, boolean on) {
    Map<String, String> environment =
        Stream.of(variables.split(" ", -1))
            .map(each -> each.split("=", -1))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    assertThat(Tracing.asksForSpans(environment)).isEqualTo(on);
  }

  private static void assertBlames(Log log, String operation, String stage) {
    String start = "Slow request: " + operation + " sale=drop key=admin status=";
    Wait.untilAsserted(
        () ->
            assertThat(log.linesWith(start))
                .anyMatch(
                    line ->
                        millis(line, "total_ms") >= 300
                            && millis(line, stage) > millis(line, "total_ms") / 2
                            && line.contains("trace=" + TRACE)));
  }

  private static long millis(String line, String name) {
    return Long.parseLong(line.replaceFirst(".* " + name + "=(\\d+).*", "$1"));
  }

  private static void assertShowsEachWait(List<Span> spans, Span parent) {
    assertThat(childrenOf(spans, parent))
        .allMatch(
            step ->
                step.getStartTimeUnixNano() >= parent.getStartTimeUnixNano()
                    && step.getEndTimeUnixNano() <= parent.getEndTimeUnixNano())
        .extracting(Span::getName)
        .containsSubsequence("wait for batch", "redis", "wait for replicas");
  }

  private static Span named(List<Span> spans, String name) {
    return spans.stream().filter(span -> span.getName().equals(name)).findFirst().orElseThrow();
  }

  private static List<Span> childrenOf(List<Span> spans, Span parent) {
    return spans.stream()
        .filter(span -> span.getParentSpanId().equals(parent.getSpanId()))
        .toList();
  }

  private static SaleApi newSale(Api api) {
    SaleApi sale = api.sale("drop");
    Wait.untilAsserted(() -> assertThat(api.put(sale.path(), SHOES).status()).isIn(200, 201));
    return sale;
  }

  private static RedisServer replicaOf(RedisServer master) {
    RedisServer replica = RedisServer.start("replicaof " + Loopback.HOST + " " + master.port());
    master.awaitReplicas(1);
    return replica;
  }

  private static HttpServer startCollector(List<ExportTraceServiceRequest> received)
      throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v1/traces",
        exchange -> {
          received.add(ExportTraceServiceRequest.parseFrom(exchange.getRequestBody()));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    server.start();
    return server;
  }

  private static Program serve(RedisServer redis, HttpServer collector) {
    int port = Loopback.freePort();
    ProcessBuilder command =
        Program.command(
            List.of(),
            "--http-port=" + port,
            "--redis=" + redis.url(),
            "--admin-keys=boss-key",
            "--request-timeout-millis=30000");
    command.environment().keySet().removeIf(name -> name.startsWith("OTEL_"));
    command
        .environment()
        .put(
            "OTEL_EXPORTER_OTLP_ENDPOINT",
            "http://" + Loopback.HOST + ":" + collector.getAddress().getPort());
    command.environment().put("OTEL_BSP_SCHEDULE_DELAY", "600000");
    Program program = new Program(new Child(command), new Api(port));
    program
        .process()
        .runsUntil("the service is ready", () -> program.api().get("/readyz").status() == 200);
    return program;
  }
}
