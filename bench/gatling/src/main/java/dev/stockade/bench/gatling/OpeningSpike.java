package dev.stockade.bench.gatling;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.details;
import static io.gatling.javaapi.core.CoreDsl.doIf;
import static io.gatling.javaapi.core.CoreDsl.dummy;
import static io.gatling.javaapi.core.CoreDsl.jsonPath;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.core.CoreDsl.stressPeakUsers;
import static io.gatling.javaapi.http.HttpDsl.status;

import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Simulation;

/**
 * The opening of a sale, as an open model: buyers arrive in a spike however slowly they are served,
 * each on a new connection. Exactly the stock must be granted.
 */
public final class OpeningSpike extends Simulation {
  private static final int HOLD_SECONDS = 3600;

  public OpeningSpike() {
    Shop shop = new Shop("spike");
    int expected = Math.min(Shop.STOCK, Shop.BUYERS);
    ScenarioBuilder buyer =
        scenario("Buyer")
            .exec(
                shop.purchase("purchase")
                    .check(status().in(201, 409).saveAs("status"))
                    .checkIf(session -> session.getInt("status") == 409)
                    .then(jsonPath("$.code").in("all-held", "sold-out")),
                doIf(session -> !session.isFailed() && session.getInt("status") == 201)
                    .then(dummy("granted", 0)));
    ScenarioBuilder verification = scenario("Verify").exec(shop.verify(() -> expected, () -> 0));

    setUp(
            shop.opening(HOLD_SECONDS)
                .injectOpen(atOnceUsers(1))
                .andThen(
                    buyer
                        .injectOpen(stressPeakUsers(Shop.BUYERS).during(Shop.SECONDS))
                        .andThen(verification.injectOpen(atOnceUsers(1)))))
        .protocols(Shop.protocol())
        .assertions(
            Shop.assertionsAnd(
                details("granted").successfulRequests().count().is((long) expected)));
  }
}
