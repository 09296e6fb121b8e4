package dev.stockade.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonObject;
import io.vertx.core.json.pointer.JsonPointer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The queue as the contract describes it: a plain list, scanned from the front. */
final class ModelQueue {
  private static final JsonPointer COMMITMENT = JsonPointer.from("/sale/queue/commitment");

  private final ModelSale sale;
  private final ModelFeed feed;
  private final List<ModelPurchase> waiting = new ArrayList<>();
  private ModelDraw draw;
  private long turns;

  /** It is always there, and stays empty while the sale's rules have no queue. */
  ModelQueue(ModelSale sale) {
    this.sale = sale;
    feed = sale.feed;
  }

  /** Takes the commitment that the service is about to announce, if these rules call for one. */
  void prepare(ModelRules old, ModelRules wanted) {
    if (wanted.queue() == null) {
      return;
    }
    boolean isNew = old == null || old.queue() == null;
    boolean isPostponed =
        !isNew
            && wanted.opensAt() != null
            && wanted.opensAt().isAfter(feed.now())
            && !wanted.opensAt().equals(old.opensAt());
    feed.reached("draw: for a second queue", isNew && draw != null);
    feed.reached("draw: stays when it is put off", isPostponed && !draw.isHeld());
    if (isNew || (isPostponed && draw.isHeld())) {
      String announced = (String) COMMITMENT.queryJson(feed.nextServed());
      assertThat(announced)
          .as("a new draw's commitment")
          .isNotNull()
          .isNotEqualTo(draw == null ? null : draw.commitment());
      draw = new ModelDraw(announced);
    }
  }

  boolean isLeftToChance() {
    return sale.rules().queue() != null && draw.isLeftToChance();
  }

  /** Goes on as if the service had announced this seed's commitment, and answers that. */
  String reseed(String other) {
    String announced = draw.commitment();
    draw.reseed(other);
    feed.replaceCommitment(announced, draw.commitment());
    return draw.commitment();
  }

  List<ModelPurchase> waiting() {
    return waiting;
  }

  boolean hasWaiting(String buyer) {
    return waiting.stream()
        .anyMatch(purchase -> Objects.equals(buyer, purchase.customer().buyer()));
  }

  void checkJoinable() {
    if (hasEnded() || hasCome(sale.rules().queue().joinClosesAt())) {
      throw new Refused(409, "queue-closed");
    }
  }

  /** Puts a purchase at the back. Answers its part in the coming draw, or null if none is. */
  ModelDraw.Entry join(ModelPurchase purchase, int weight) {
    feed.reached("join: before the draw", !draw.isHeld());
    feed.reached("join: behind others", draw.isHeld() && !waiting.isEmpty());
    waiting.add(purchase);
    return draw.isHeld() ? null : new ModelDraw.Entry(draw, purchase.customer().buyer(), weight);
  }

  void leave(ModelPurchase purchase) {
    waiting.remove(purchase);
  }

  /** Whether a purchase whose carts change loses its place. */
  boolean mustRejoin(ModelPurchase purchase, boolean grew) {
    boolean isDrawn = !purchase.awaitsDraw();
    boolean hasFollowers = waiting.indexOf(purchase) < waiting.size() - 1;
    feed.reached("new cart: before the draw", !isDrawn && grew);
    feed.reached("new cart: keeps its place", isDrawn && !grew && hasFollowers);
    feed.reached("new cart: goes to the back", draw.isHeld() && grew && hasFollowers);
    feed.reached("new cart: enters the next draw", isDrawn && grew && !draw.isHeld());
    return isDrawn && grew;
  }

  /** Whether a waiting cart that fits now needs one of these items. */
  boolean wouldBePassed(Set<String> skus) {
    return waiting.stream()
        .flatMap(purchase -> purchase.carts().stream())
        .map(sale.stock::needs)
        .anyMatch(needs -> sale.stock.fits(needs) && !Collections.disjoint(needs.keySet(), skus));
  }

  boolean isPaced() {
    Long maxHeld = sale.rules().queue() == null ? null : sale.rules().queue().maxHeld();
    boolean isReached = maxHeld != null && maxHeld <= sale.units("held");
    feed.reached("end: lifts maxHeld", isReached && hasEnded());
    return isReached && !hasEnded();
  }

  /** Holds the draw if it is due, ends the queue if that is, and starts every turn that is. */
  void advance() {
    if (sale.rules().queue() != null && !draw.isHeld() && sale.state().equals("open")) {
      holdDraw();
    }
    while (hasEnded() && !waiting.isEmpty()) {
      ModelPurchase next = feed.nextServedOf(waiting);
      feed.reached(next.awaitsDraw() ? "end: before the draw" : "end: after the draw", true);
      feed.reached("end: of a cart that fits", choiceOf(next) >= 0);
      next.cancel("queue-ended", null);
    }
    while (startTurn()) {}
  }

  /** Answers whether one was due. */
  boolean startTurn() {
    ModelPurchase first =
        waiting.stream().filter(each -> choiceOf(each) >= 0).findFirst().orElse(null);
    feed.reached(
        "no turn: a paused item",
        waiting.stream().anyMatch(it -> sale.stock.has(it.needs()) && choiceOf(it) < 0));
    if (first == null) {
      return false;
    }
    if (!sale.state().equals("open") || isPaced()) {
      feed.reached(
          "no turn: " + (sale.state().equals("open") ? "at maxHeld" : sale.state()),
          !first.awaitsDraw());
      return false;
    }
    List<ModelPurchase> behind = waiting.subList(waiting.indexOf(first) + 1, waiting.size());
    List<ModelPurchase> rivals = behind.stream().filter(it -> choiceOf(it) >= 0).toList();
    int choice = choiceOf(first);
    feed.reached("turn: past a cart that does not fit", !first.equals(waiting.get(0)));
    feed.reached("turn: of a later choice", choice > 0);
    feed.reached("turn: of the first of several", choice == 0 && first.carts().size() > 1);
    feed.reached("turn: confirmed at once", sale.rules().turnSeconds() == 0);
    waiting.remove(first);
    turns++;
    first.takeTurn(choice);
    feed.reached("turn: of several lines", first.cart().size() > 1);
    feed.reached("turn: with a used item", !first.needs().equals(first.cart()));
    feed.reached(
        "turn: at the cost of another cart",
        rivals.stream().anyMatch(it -> !it.cart().equals(first.cart()) && choiceOf(it) < 0));
    return true;
  }

  /** All of it but pollSeconds, which is the service's to choose. */
  JsonObject place(ModelPurchase purchase) {
    Map<String, Long> needs =
        purchase.carts().stream()
            .map(sale.stock::needs)
            .filter(each -> !sale.stock.isSoldOut(each))
            .findFirst()
            .orElse(purchase.needs());
    List<Set<String>> before =
        waiting.subList(0, waiting.indexOf(purchase)).stream()
            .map(other -> sale.stock.mostNeeds(other.carts()).keySet())
            .toList();
    long ahead =
        needs.keySet().stream()
            .mapToLong(sku -> before.stream().filter(skus -> skus.contains(sku)).count())
            .max()
            .orElseThrow();
    boolean isDrawn = !purchase.awaitsDraw();
    feed.reached("place: behind several", isDrawn && ahead > 1);
    feed.reached("place: behind another item", isDrawn && ahead < before.size());
    feed.reached("place: sold out", sale.stock.isSoldOut(needs));
    feed.reached("place: of a later choice", !needs.equals(purchase.needs()));
    feed.reached("place: kept before another draw", isDrawn && !draw.isHeld());
    return JsonObject.of("ahead", isDrawn ? ahead : null)
        .put("left", needs.keySet().stream().mapToLong(sale.stock::left).min().orElseThrow())
        .put("soldOut", sale.stock.isSoldOut(needs));
  }

  /** As events show it. */
  JsonObject terms() {
    ModelRules.Queue set = sale.rules().queue();
    return set == null
        ? null
        : set.json()
            .put("turnSeconds", sale.rules().turnSeconds())
            .put("commitment", draw.commitment());
  }

  JsonObject json() {
    long joined =
        sale.purchases().stream().filter(each -> each.entry == ModelPurchase.Entry.QUEUE).count();
    return terms() == null
        ? null
        : terms()
            .put("waiting", waiting.size())
            .put("joined", joined)
            .put("turns", turns)
            .mergeIn(draw.json());
  }

  /** The index of the first of its carts that fits, or -1. */
  private int choiceOf(ModelPurchase purchase) {
    return purchase.carts().stream()
        .map(cart -> sale.stock.fits(sale.stock.needs(cart)))
        .toList()
        .indexOf(true);
  }

  private boolean hasEnded() {
    return sale.rules().queue() != null && hasCome(sale.rules().queue().endsAt());
  }

  private boolean hasCome(Instant time) {
    return time != null && !feed.now().isBefore(time);
  }

  private void holdDraw() {
    int earlier = (int) waiting.stream().filter(each -> !each.awaitsDraw()).count();
    List<ModelPurchase> entrants = waiting.subList(earlier, waiting.size());
    List<ModelPurchase> byArrival = List.copyOf(entrants);
    draw.hold(feed);
    entrants.sort(
        Comparator.<ModelPurchase, String>comparing(each -> each.drawEntry().lot())
            .thenComparing(each -> each.id));
    feed.reached("draw: changes the order", !entrants.equals(byArrival));
    feed.reached("draw: behind earlier waiters", earlier > 0 && entrants.size() > 1);
    List<String> firstLots =
        entrants.stream()
            .map(each -> new ModelDraw.Entry(draw, each.customer().buyer(), 1).lot())
            .toList();
    feed.reached(
        "draw: decided by a weight", !firstLots.stream().sorted().toList().equals(firstLots));
  }
}
