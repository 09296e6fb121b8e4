package dev.stockade.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsCoverage;
import net.jqwik.api.statistics.StatisticsReport;

/** Random histories, in the real service and in a plain model of the contract. */
class ModelTest {
  /** Every cell of the contract's table and every refusal: the histories must reach them all. */
  private static final String OUTCOMES =
      """
      create: 201, 200, 409 sale-exists
      change: 200, 400 invalid-request, 422 unknown-sku
      change stock: 200, 400 invalid-request, 409 insufficient-stock, 422 unknown-sku
      change stock: 422 idempotency-key-reused, 409 item-exists
      delete: 204, 409 sale-in-use
      buy: 201, 200, 404 sale-not-found, 409 sale-closed, 409 sale-paused, 409 sale-not-open
      buy: 422 unknown-sku, 422 buyer-required, 409 limit-exceeded, 409 sold-out, 409 all-held
      buy: 409 purchase-cancelled, 409 purchase-expired, 409 purchase-refunded
      buy: 422 idempotency-key-reused
      buy: 422 no-queue
      reorder: 201
      at once: 201, 409 all-held, 409 limit-exceeded
      look up: 200, 404 purchase-not-found
      get: 200, 404 purchase-not-found
      confirm held: 200, 403 wrong-token
      confirm confirmed: 200, 409 purchase-confirmed, records the payment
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
      refund refunded: 200, too late to restock
      change held: 200, 409 sold-out, 409 limit-exceeded, 422 unknown-sku
      change confirmed: 409 purchase-confirmed
      change cancelled: 409 purchase-cancelled
      change expired: 409 purchase-expired, 403 wrong-token
      change refunded: 409 purchase-refunded
      read: 200
      list: 200
      sweep: 200
      audit: 200
      """;

  /** The same for a drop, with every source of a turn and every way of not getting one. */
  private static final String DROP_OUTCOMES =
      """
      buy: 201, 202, 409 already-waiting, 409 others-waiting, 422 buyer-required, while others wait
      join: before the draw, behind others
      at once: 201, 202
      replay: after its turn, after a new cart
      draw: changes the order, for a second queue
      change: a turn, 409 sale-in-use, 400 invalid-request
      change stock: a turn
      cancel held: a turn
      confirm held: a turn
      refund confirmed: a turn, of a used item
      change held: a turn, 409 others-waiting, 409 all-held
      change waiting: 200, a turn, 409 limit-exceeded
      list: a turn
      sweep: a turn
      turn: past a cart that does not fit, at the cost of another cart, of several lines
      turn: with a used item, confirmed at once
      no turn: at maxHeld, paused, scheduled, closed
      place: behind several, behind another item, sold out
      new cart: before the draw, keeps its place, goes to the back, grows in the presale
      cancel waiting: 200
      confirm waiting: 409 purchase-waiting
      extend waiting: 409 purchase-waiting
      refund waiting: 409 purchase-waiting
      extend held: to a turn's maximum
      confirm expired: 200, 409 others-waiting
      presale: passes somebody, never waits
      limit: on an identity, on a waiting identity, on a waiting buyer
      limit: on a used item, on refunded units
      shortage: of a used item alone
      delete: 204, 409 sale-in-use
      """;

  /** The same for a raffle, and for what happens to a purchase once it is made. */
  private static final String RAFFLE_OUTCOMES =
      """
      buy: 409 queue-closed, 409 buyer-blocked, 409 item-paused, 422 unknown-sku
      buy: a later choice at once, 422 idempotency-key-reused
      join: for a paused item
      draw: decided by a weight, behind earlier waiters, stays when it is put off
      turn: of a later choice, of the first of several
      no turn: a paused item
      place: of a later choice, kept before another draw
      new cart: enters the next draw, keeps its place, shrinks above a limit
      change waiting: 409 queue-closed
      change held: 400 invalid-request, 409 item-paused
      limit: on alternatives
      end: before the draw, after the draw, of a cart that fits, lifts maxHeld
      block: of a waiting purchase, of a held purchase, by an identity, counted, lifted, a turn
      identity: added late, known already
      extend held: 409 limit-exceeded, 409 buyer-blocked, 400 invalid-request
      confirm held: 409 limit-exceeded, 409 buyer-blocked
      confirm expired: 409 limit-exceeded, 409 buyer-blocked, 409 item-paused, 409 purchase-erased
      exchange confirmed: 200, a turn, passes somebody after the close, 403 wrong-token
      exchange confirmed: 409 sold-out, 409 others-waiting, 409 item-paused, 409 buyer-blocked
      exchange confirmed: 409 purchase-refunded, 409 purchase-erased, 422 idempotency-key-reused
      exchange held: 409 purchase-held
      erase: with a lot
      erase waiting: 409 purchase-waiting
      erase held: 409 purchase-held
      erase confirmed: 200
      erase cancelled: 200
      erase expired: 200
      look up by id: 200, 404 purchase-not-found
      page: waiting, left, queue-ended
      audit: trusts an erased lot
      delete: 409 sale-in-use
      """;

  @Property(tries = 25, edgeCases = EdgeCasesMode.NONE)
  @AddLifecycleHook(Seeding.class)
  @StatisticsReport(onFailureOnly = true)
  void theServiceAndTheModelAgreeOnEveryAnswerCountAndEvent(
      @ForAll("histories") List<Step> history) {
    play(history, OUTCOMES);
  }

  @Property(tries = 18, edgeCases = EdgeCasesMode.NONE)
  @AddLifecycleHook(Seeding.class)
  @StatisticsReport(onFailureOnly = true)
  void theQueueAgreesWithAPlainListOnEveryTurnAndPlace(@ForAll("drops") List<Step> history) {
    play(history, DROP_OUTCOMES);
  }

  @Property(tries = 12, edgeCases = EdgeCasesMode.NONE)
  @AddLifecycleHook(Seeding.class)
  @StatisticsReport(onFailureOnly = true)
  void aRaffleAgreesWithAPlainListFromTheFirstEntryToTheEnd(@ForAll("raffles") List<Step> history) {
    play(history, RAFFLE_OUTCOMES);
  }

  @Provide
  Arbitrary<List<Step>> raffles() {
    return RaffleSteps.histories();
  }

  @Provide
  Arbitrary<List<Step>> histories() {
    return Steps.histories();
  }

  @Provide
  Arbitrary<List<Step>> drops() {
    return DropSteps.histories();
  }

  private static void play(List<Step> history, String outcomes) {
    history.forEach(new Lockstep(Statistics::collect)::take);
    if (Seeding.mustReachEverything()) {
      Statistics.coverage(
          coverage ->
              assertThat(cases(outcomes).filter(each -> !isReached(coverage, each)))
                  .as("cases that no history reached")
                  .isEmpty());
    }
  }

  private static boolean isReached(StatisticsCoverage coverage, String outcome) {
    AtomicBoolean reached = new AtomicBoolean();
    coverage.check(outcome).count((Consumer<Integer>) count -> reached.set(count > 0));
    return reached.get();
  }

  private static Stream<String> cases(String outcomes) {
    return outcomes
        .lines()
        .map(line -> List.of(line.split(": |, ", -1)))
        .flatMap(parts -> parts.stream().skip(1).map(part -> parts.get(0) + ": " + part));
  }
}
