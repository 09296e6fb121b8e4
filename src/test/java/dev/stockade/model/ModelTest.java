package dev.stockade.model;

import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** Random histories, in the real service and in a plain model of the contract. */
class ModelTest {
  /** Every cell of the contract's table and every refusal: the histories must reach them all. */
  private static final String OUTCOMES =
      """
      create: 201, 200, 409 sale-exists
      change: 200, 400 invalid-request, 422 unknown-sku
      change stock: 200, 400 invalid-request, 409 insufficient-stock, 422 unknown-sku
      change stock: 422 idempotency-key-reused
      delete: 204, 409 sale-in-use
      buy: 201, 200, 404 sale-not-found, 409 sale-closed, 409 sale-paused, 409 sale-not-open
      buy: 422 unknown-sku, 422 buyer-required, 409 limit-exceeded, 409 sold-out, 409 all-held
      buy: 409 purchase-cancelled, 409 purchase-expired, 409 purchase-refunded
      buy: 422 idempotency-key-reused
      look up: 200, 404 purchase-not-found
      get: 200, 404 purchase-not-found
      confirm held: 200, 403 wrong-token
      confirm confirmed: 200, 409 purchase-confirmed
      confirm cancelled: 409 purchase-cancelled
      confirm expired: 200, 409 purchase-expired, 409 sale-paused, 409 limit-exceeded
      confirm expired: 409 sold-out, 409 all-held
      confirm refunded: 409 purchase-refunded
      cancel held: 200, 403 wrong-token
      cancel confirmed: 409 purchase-confirmed, 403 wrong-token
      cancel cancelled: 200
      cancel expired: 200
      cancel refunded: 409 purchase-refunded
      extend held: 200, 403 wrong-token
      extend confirmed: 409 purchase-confirmed
      extend cancelled: 409 purchase-cancelled
      extend expired: 409 purchase-expired
      extend refunded: 409 purchase-refunded
      refund held: 409 purchase-held
      refund confirmed: 200, 403 wrong-token, 409 refund-exceeded, 422 idempotency-key-reused
      refund cancelled: 409 purchase-cancelled
      refund expired: 409 purchase-expired
      refund refunded: 200
      read: 200
      list: 200
      sweep: 200
      audit: 200
      """;

  @Property(tries = 25, edgeCases = EdgeCasesMode.NONE)
  @AddLifecycleHook(Seeding.class)
  @StatisticsReport(onFailureOnly = true)
  void theServiceAndTheModelAgreeOnEveryAnswerCountAndEvent(
      @ForAll("histories") List<Step> history) {
    history.forEach(new Lockstep(Statistics::collect)::take);
    if (!Seeding.mustReachEverything()) {
      return;
    }

    Statistics.coverage(
        coverage -> {
          for (String line : OUTCOMES.lines().toList()) {
            String[] parts = line.split(": |, ", -1);
            for (int i = 1; i < parts.length; i++) {
              coverage.check(parts[0] + ": " + parts[i]).count(count -> count > 0);
            }
          }
        });
  }

  @Provide
  Arbitrary<List<Step>> histories() {
    return Steps.histories();
  }
}
