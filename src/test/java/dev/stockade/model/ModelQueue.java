package dev.stockade.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import io.vertx.core.json.pointer.JsonPointer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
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
  private String commitment;
  private String seed;
  private Instant drawnAt;
  private long turns;

  /** It is always there, and stays empty while the sale's rules have no queue. */
  ModelQueue(ModelSale sale) {
    this.sale = sale;
    feed = sale.feed;
  }

  /** Begins a queue, whose commitment the service is about to announce. */
  void begin() {
    String announced = (String) COMMITMENT.queryJson(feed.nextServed());
    assertThat(announced).as("a new queue's commitment").isNotNull().isNotEqualTo(commitment);
    feed.reached("draw: for a second queue", commitment != null);
    commitment = announced;
    seed = null;
    drawnAt = null;
  }

  /** Whether it has yet to be drawn, and nobody has a lot in it. */
  boolean isBlank() {
    return sale.rules().queue() != null && seed == null && waiting.isEmpty();
  }

  /** Goes on as if the service had announced this seed's commitment, and answers that. */
  String reseed(String other) {
    String announced = commitment;
    commitment = hash("SHA-256", other);
    feed.replaceCommitment(announced, commitment);
    return commitment;
  }

  String commitment() {
    return commitment;
  }

  List<ModelPurchase> waiting() {
    return waiting;
  }

  boolean hasWaiting(String buyer) {
    return waiting.stream().anyMatch(purchase -> Objects.equals(buyer, purchase.customer.buyer()));
  }

  void join(ModelPurchase purchase) {
    feed.reached("join: before the draw", seed == null);
    feed.reached("join: behind others", seed != null && !waiting.isEmpty());
    waiting.add(purchase);
  }

  void leave(ModelPurchase purchase) {
    waiting.remove(purchase);
  }

  void cartChanged(ModelPurchase purchase, boolean grew) {
    boolean hasFollowers = waiting.indexOf(purchase) < waiting.size() - 1;
    feed.reached("new cart: before the draw", seed == null && grew);
    feed.reached("new cart: keeps its place", seed != null && !grew && hasFollowers);
    feed.reached("new cart: goes to the back", seed != null && grew && hasFollowers);
    if (seed != null && grew) {
      waiting.remove(purchase);
      waiting.add(purchase);
    }
  }

  /** Whether a waiting cart that fits now needs one of these items. */
  boolean wouldBePassed(Set<String> skus) {
    return waiting.stream()
        .map(ModelPurchase::needs)
        .anyMatch(needs -> sale.stock.has(needs) && !Collections.disjoint(needs.keySet(), skus));
  }

  boolean isPaced() {
    Long maxHeld = sale.rules().queue() == null ? null : sale.rules().queue().maxHeld();
    return maxHeld != null
        && maxHeld
            <= sale.purchases().stream()
                .filter(purchase -> purchase.is("held"))
                .mapToLong(purchase -> Json.total(purchase.cart()))
                .sum();
  }

  /** Holds the draw if it is due, and starts every turn that is. */
  void advance() {
    if (sale.rules().queue() != null && seed == null && sale.state().equals("open")) {
      draw();
    }
    while (startTurn()) {}
  }

  /** Answers whether one was due. */
  boolean startTurn() {
    ModelPurchase first =
        waiting.stream().filter(each -> sale.stock.has(each.needs())).findFirst().orElse(null);
    if (first == null) {
      return false;
    }
    if (!sale.state().equals("open") || isPaced()) {
      feed.reached(
          "no turn: " + (sale.state().equals("open") ? "at maxHeld" : sale.state()), seed != null);
      return false;
    }
    List<ModelPurchase> behind = waiting.subList(waiting.indexOf(first) + 1, waiting.size());
    List<ModelPurchase> rivals = behind.stream().filter(it -> sale.stock.has(it.needs())).toList();
    feed.reached("turn: past a cart that does not fit", !first.equals(waiting.get(0)));
    feed.reached("turn: of several lines", first.cart().size() > 1);
    feed.reached("turn: with a used item", !first.needs().equals(first.cart()));
    feed.reached("turn: confirmed at once", sale.rules().turnSeconds() == 0);
    waiting.remove(first);
    turns++;
    first.takeTurn();
    feed.reached(
        "turn: at the cost of another cart",
        rivals.stream()
            .anyMatch(
                rival -> !rival.cart().equals(first.cart()) && !sale.stock.has(rival.needs())));
    return true;
  }

  /** All of it but pollSeconds, which is the service's to choose. */
  JsonObject place(ModelPurchase purchase) {
    Map<String, Long> needs = purchase.needs();
    List<ModelPurchase> before = waiting.subList(0, waiting.indexOf(purchase));
    long ahead =
        needs.keySet().stream()
            .mapToLong(sku -> before.stream().filter(it -> it.needs().containsKey(sku)).count())
            .max()
            .orElseThrow();
    feed.reached("place: behind several", seed != null && ahead > 1);
    feed.reached("place: behind another item", seed != null && ahead < before.size());
    feed.reached("place: sold out", sale.stock.isSoldOut(needs));
    return JsonObject.of("ahead", seed == null ? null : ahead)
        .put("left", needs.keySet().stream().mapToLong(sale.stock::left).min().orElseThrow())
        .put("soldOut", sale.stock.isSoldOut(needs));
  }

  /** As events show it. */
  JsonObject terms() {
    ModelRules.Queue set = sale.rules().queue();
    return set == null
        ? null
        : set.json().put("turnSeconds", sale.rules().turnSeconds()).put("commitment", commitment);
  }

  JsonObject json() {
    return terms() == null
        ? null
        : terms()
            .put("waiting", waiting.size())
            .put("turns", turns)
            .put("seed", seed)
            .put("drawnAt", Json.time(drawnAt));
  }

  private void draw() {
    seed = feed.nextServed().getString("seed");
    assertThat(seed).as("the seed of a draw that is due").matches("[0-9a-f]{32}");
    assertThat(hash("SHA-256", seed)).as("the seed's hash").isEqualTo(commitment);
    drawnAt = feed.now();
    feed.add("queue-drawn", JsonObject.of("seed", seed));
    List<ModelPurchase> byArrival = List.copyOf(waiting);
    waiting.sort(Comparator.comparing(this::lot).thenComparing(purchase -> purchase.id));
    feed.reached("draw: changes the order", !waiting.equals(byArrival));
  }

  private String lot(ModelPurchase purchase) {
    return hash("SHA-1", seed + ":" + purchase.customer.buyer()).substring(0, 12);
  }

  private static String hash(String algorithm, String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
