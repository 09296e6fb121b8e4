package dev.stockade.bench.gatling;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.details;
import static io.gatling.javaapi.core.CoreDsl.doIf;
import static io.gatling.javaapi.core.CoreDsl.exec;
import static io.gatling.javaapi.core.CoreDsl.jsonPath;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.percent;
import static io.gatling.javaapi.core.CoreDsl.rampUsers;
import static io.gatling.javaapi.core.CoreDsl.randomSwitch;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.http.HttpDsl.status;

import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;
import io.gatling.javaapi.http.HttpRequestActionBuilder;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Whole checkouts. Of the buyers who get a unit, most pay, some cancel and some walk away; some
 * send their requests twice. Those who find every unit held try again.
 */
public final class Checkouts extends Simulation {
  /** Short, so that abandoned holds expire within the run. */
  private static final int HOLD_SECONDS = Integer.getInteger("hold-seconds", 8);

  private static final int ATTEMPTS = 3;

  private final Shop shop = new Shop("checkouts");
  private final AtomicInteger paid = new AtomicInteger();

  public Checkouts() {
    ScenarioBuilder buyer =
        scenario("Buyer").exec(buy(), doIf(session -> session.contains("token")).then(checkOut()));
    ScenarioBuilder verification =
        scenario("Verify")
            .exec(
                shop.awaitNoHolds(Duration.ofSeconds(HOLD_SECONDS + 10L)),
                shop.verify(() -> 0, paid::get));

    setUp(
            shop.opening(HOLD_SECONDS)
                .injectOpen(atOnceUsers(1))
                .andThen(
                    buyer
                        .injectOpen(rampUsers(Shop.BUYERS).during(Shop.SECONDS))
                        .andThen(verification.injectOpen(atOnceUsers(1)))))
        .protocols(Shop.protocol())
        .assertions(Shop.assertionsAnd(details("confirm").successfulRequests().count().gt(0L)));
  }

  private ChainBuilder buy() {
    HttpRequestActionBuilder purchase =
        shop.purchase("purchase")
            .check(status().in(201, 409).saveAs("status"))
            .checkIf(session -> session.getInt("status") == 201)
            .then(jsonPath("$.id").saveAs("id"), jsonPath("$.token").saveAs("token"))
            .checkIf(session -> session.getInt("status") == 409)
            .then(jsonPath("$.code").in("all-held", "sold-out").saveAs("refusal"));
    return exec(purchase)
        .repeat(ATTEMPTS - 1)
        .on(
            doIf(session ->
                    !session.contains("token") && "all-held".equals(session.getString("refusal")))
                .then(pause(1), purchase));
  }

  private ChainBuilder checkOut() {
    HttpRequestActionBuilder resend =
        shop.purchase("purchase, sent again")
            .check(
                status().is(200),
                jsonPath("$.id").isEL("#{id}"),
                jsonPath("$.token").isEL("#{token}"));
    HttpRequestActionBuilder confirm = shop.act("confirm", "confirmed");
    ChainBuilder pay =
        exec(confirm)
            .exec(
                session -> {
                  paid.incrementAndGet();
                  return session;
                });
    // The remaining 15% walk away, and leave their hold to expire.
    return randomSwitch()
        .on(
            percent(50).then(pause(Duration.ofMillis(300)), pay),
            percent(20).then(resend, pay, confirm),
            percent(15).then(shop.act("cancel", "cancelled")));
  }
}
