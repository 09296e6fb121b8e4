package dev.stockade.bench.gatling;

import static io.gatling.javaapi.core.CoreDsl.StringBody;
import static io.gatling.javaapi.core.CoreDsl.details;
import static io.gatling.javaapi.core.CoreDsl.exec;
import static io.gatling.javaapi.core.CoreDsl.global;
import static io.gatling.javaapi.core.CoreDsl.jsonPath;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.http.HttpDsl.http;
import static io.gatling.javaapi.http.HttpDsl.status;

import io.gatling.javaapi.core.Assertion;
import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Session;
import io.gatling.javaapi.http.HttpProtocolBuilder;
import io.gatling.javaapi.http.HttpRequestActionBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;

/** The service under load, and the requests that the simulations make of one new sale in it. */
final class Shop {
  static final int STOCK = Integer.getInteger("stock", 100);
  static final int BUYERS = Integer.getInteger("buyers", 1000);
  static final int SECONDS = Integer.getInteger("seconds", 5);

  private static final String URL = System.getProperty("url", "http://127.0.0.1:8080");

  /** An admin key, since a simulation creates its sale. Not a property, which ps would show. */
  private static final String KEY = Objects.requireNonNullElse(System.getenv("STOCKADE_KEY"), "");

  private final String sale;

  Shop(String simulation) {
    sale = "/v1/sales/gatling-" + simulation + "-" + UUID.randomUUID();
  }

  static HttpProtocolBuilder protocol() {
    HttpProtocolBuilder protocol =
        http.baseUrl(URL.replaceFirst("/$", ""))
            .contentTypeHeader("application/json")
            .disableCaching()
            .disableWarmUp();
    return KEY.isEmpty() ? protocol : protocol.authorizationHeader("Bearer " + KEY);
  }

  /** Stops the run if the sale cannot be made, since every buyer would only repeat the failure. */
  ScenarioBuilder opening(int holdSeconds) {
    String definition =
        """
        {"items": [{"sku": "shoe", "stock": %d, "limitPerBuyer": 1}], "holdSeconds": %d}"""
            .formatted(STOCK, holdSeconds);
    return scenario("Open the sale")
        .exec(http("create sale").put(sale).body(StringBody(definition)).check(status().is(201)))
        .crashLoadGeneratorIf(
            "Could not create a sale at " + URL + ". Is it running, and is the key an admin key?",
            Session::isFailed);
  }

  /** The same request every time that one buyer sends it. */
  HttpRequestActionBuilder purchase(String name) {
    return http(name)
        .post(sale + "/purchases")
        .header("Idempotency-Key", session -> "key-" + session.userId())
        .body(
            StringBody(
                session ->
                    """
            {"buyer": "buyer-%d", "items": [{"sku": "shoe"}]}"""
                        .formatted(session.userId())));
  }

  /** Confirms or cancels the purchase whose id and token the session holds. */
  HttpRequestActionBuilder act(String action, String statusAfterwards) {
    return http(action)
        .post(sale + "/purchases/#{id}/" + action)
        .body(StringBody("{\"token\": \"#{token}\"}"))
        .check(status().is(200), jsonPath("$.status").is(statusAfterwards));
  }

  /** Looks once a second until no hold is left, or until the time is up. */
  ChainBuilder awaitNoHolds(Duration limit) {
    return exec(session -> session.set("held", 1))
        .asLongAsDuring(session -> session.getInt("held") > 0, limit)
        .on(
            pause(1),
            http("watch holds")
                .get(sale)
                .check(jsonPath("$.items[0].held").ofInt().saveAs("held")));
  }

  /** Compares the sale's counts with what the buyers were told, then asks for the audit. */
  ChainBuilder verify(Supplier<Integer> held, Supplier<Integer> sold) {
    return exec(
        http("counts")
            .get(sale)
            .check(
                jsonPath("$.items[0].held").ofInt().is(session -> held.get()),
                jsonPath("$.items[0].sold").ofInt().is(session -> sold.get()),
                // An oversold sale's counts can still add up, with less than nothing available.
                jsonPath("$.items[0].available").ofInt().gte(0),
                jsonPath("$.items[0].available")
                    .ofInt()
                    .is(session -> STOCK - held.get() - sold.get())),
        http("audit").get(sale + "/audit").check(jsonPath("$.consistent").ofBoolean().is(true)));
  }

  /**
   * No request failed a check, and the closing checks did run. They come in one list with the
   * simulation's own, because a second call of Gatling's {@code assertions} drops the first's.
   */
  static List<Assertion> assertionsAnd(Assertion own) {
    return List.of(
        own,
        global().failedRequests().count().is(0L),
        details("counts").successfulRequests().count().is(1L),
        details("audit").successfulRequests().count().is(1L));
  }
}
