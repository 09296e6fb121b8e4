package dev.stockade.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.faults.Checker.Violation;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Shows that each of the checks on a drop can fail. */
class DropCheckerTest {
  private static final String ANOTHER_TIME = "2020-01-01T00:00:00.000Z";

  private JsonObject place;
  private JsonObject queue;
  private List<JsonObject> feed;

  @BeforeEach
  void giveOneBuyerATurn() {
    SaleApi sale =
        Instance.shared(0).newSale("{'items':[{'sku':'boot','stock':2}],'paused':true,'queue':{}}");
    place = sale.buy("{'buyer':'ann','items':[{'sku':'boot'}],'wait':true}").expect("202").json();
    sale.patch("{'paused':false}").expect("200");
    queue = sale.read().json().getJsonObject("queue");
    feed = new ArrayList<>(sale.events());
    assertThat(check()).isEmpty();
  }

  @Test
  void catchesAPlaceThatWasLostEvenIfARetryMadeAnother() {
    place.put("createdAt", ANOTHER_TIME);

    assertThat(check()).containsOnly(Violation.PLACE_LOST);
  }

  @Test
  void catchesATurnThatWasTakenBack() {
    place.put("heldAt", ANOTHER_TIME);

    assertThat(check()).containsOnly(Violation.TURN_TAKEN_BACK);
  }

  @Test
  void catchesASecondTurn() {
    feed.add(feed.get(feed.size() - 1).copy().put("seq", feed.size() + 1));

    assertThat(check()).containsOnly(Violation.TWO_TURNS, Violation.UNFAIR);
  }

  @Test
  void catchesADrawThatWasHeldAgain() {
    queue.put("drawnAt", ANOTHER_TIME);

    assertThat(check()).containsOnly(Violation.DRAW_CHANGED);
  }

  private Set<Violation> check() {
    return DropChecker.check(List.of(place), List.of(queue), feed).keySet();
  }
}
