package dev.stockade.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.fairness.FairnessAudit;
import dev.stockade.inventory.Ids;
import dev.stockade.model.Expected.Refused;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes each step in the service, by turns through two instances, and then in the model. The model
 * learns only what it cannot know: the time of each change, and new ids, tokens and seeds.
 */
final class Lockstep {
  /** It outlives its sale, as a shop's copy would. */
  private record Bought(String id, String token, String waitUrl, JsonObject order, String key) {}

  private static final Bought NOTHING =
      new Bought(
          "AAAAAAAAAAAAAAAA",
          "token",
          null,
          JsonObject.of("items", JsonArray.of(JsonObject.of("sku", "shoe"))),
          null);

  private final String id = "model-" + Ids.random();
  private final String path = "/v1/sales/" + id;
  private final Tampering tampering = new Tampering(id);
  private final List<Bought> bought = new ArrayList<>();
  private final Consumer<String> seen;
  private JsonObject definition;
  private ModelSale model;
  private List<JsonObject> served = new ArrayList<>();
  private int calls;

  /** Tells {@code seen} what each step was and how it ended. */
  Lockstep(Consumer<String> seen) {
    this.seen = seen;
  }

  void take(Step step) {
    if (step instanceof Step.Create create) {
      create(create.definition());
    } else if (step instanceof Step.CreateAgain) {
      JsonObject again = Json.withItemsReversed(definition.copy());
      Json.items(again).get(0).put("name", "Another name");
      create(model == null ? Json.withItemsReversed(definition) : again);
    } else if (step instanceof Step.Read read) {
      Answer answer =
          api().get(path + query(read.skus().stream().map(sku -> "sku=" + encode(sku))));
      compare("read", answer, () -> Expected.ok(sale().json(read.skus())));
    } else if (step instanceof Step.ListSales) {
      listSales();
    } else if (step instanceof Step.Change change) {
      compare("change", api().patch(path, change.changes()), () -> sale().change(change.changes()));
    } else if (step instanceof Step.ChangeStock change) {
      Answer answer = api(change.key()).post(path + "/stock-changes", change.change());
      compare("change stock", answer, () -> sale().changeStock(change.change(), change.key()));
    } else if (step instanceof Step.Delete delete) {
      compare(
          "delete", api().delete(path + "?force=" + delete.force()), () -> delete(delete.force()));
    } else if (step instanceof Step.Buy buy) {
      buy(buy.order(), buy.key());
    } else if (step instanceof Step.BuyAgain again) {
      buy(Json.withItemsReversed(pick(again.age()).order()), pick(again.age()).key());
    } else if (step instanceof Step.BuyAtOnce burst) {
      buyAtOnce(burst.orders());
    } else if (step instanceof Step.LookUp lookUp) {
      lookUp(pick(lookUp.age()));
    } else if (step instanceof Step.LookUpById lookUp) {
      lookUpById(pick(lookUp.age()));
    } else if (step instanceof Step.LookAtPage look) {
      lookAtPage(pick(look.age()));
    } else if (step instanceof Step.Leave leave) {
      leave(pick("waiting", leave.age()));
    } else if (step instanceof Step.Block block) {
      listToExpire();
      Answer answer = api().post(path + "/blocks?dryRun=" + block.dryRun(), block.request());
      compare("block", answer, () -> sale().blocks.change(block.request(), block.dryRun()));
    } else if (step instanceof Step.Get get) {
      String purchase = pick(get.age()).id();
      compare(
          "get",
          api().get(path + "/purchases/" + purchase),
          () -> Expected.ok(found(sale().find(purchase)).withPlace()));
    } else if (step instanceof Step.Act act) {
      act(act);
    } else if (step instanceof Step.Shrink shrink) {
      shrink(shrink);
    } else if (step instanceof Step.ListPurchases list) {
      listToExpire();
      listPurchases(JsonObject.of(), 1_000);
      listPurchases(list.filter(), list.limit());
    } else if (step instanceof Step.Audit) {
      compare("audit", api().get(path + "/audit"), this::cleanAudit);
      assertFair();
    } else if (step instanceof Step.Lapse lapse) {
      lapse(pick(lapse.status(), lapse.age()));
    } else if (step instanceof Step.LapseAndReorder reorder) {
      lapseAndReorder(pick(reorder.age()));
    } else if (step instanceof Step.Sweep) {
      sweep();
    }
  }

  private void create(JsonObject wanted) {
    compare(
        "create",
        api().put(path, wanted),
        () -> {
          if (model != null) {
            return model.createAgain(wanted);
          }
          definition = wanted;
          model = new ModelSale(id, wanted, new ModelFeed(served, seen));
          return new Expected(201, model.json());
        });
  }

  private Expected delete(boolean force) {
    ModelSale sale = sale();
    if (!force) {
      sale.checkUnused();
    }
    model = null;
    served = new ArrayList<>();
    return new Expected(204, JsonObject.of());
  }

  private void listSales() {
    String justBefore = id.substring(0, id.length() - 1);
    List<JsonObject> listed =
        api().get("/v1/sales?limit=1&cursor=" + justBefore).expect("200").objects("sales").stream()
            .filter(sale -> sale.getString("id").equals(id))
            .map(Lockstep::comparable)
            .toList();
    assertThat(listed).isEqualTo(model == null ? List.of() : List.of(model.summary()));
  }

  private void buy(JsonObject order, String key) {
    compareBuy("buy", order, key, api(key).post(path + "/purchases", order));
  }

  private void compareBuy(String what, JsonObject order, String key, Answer answer) {
    int known = model == null ? 0 : model.purchases().size();
    compare(what, answer, () -> sale().buy(order, key, answer.json()));
    if (model != null && model.purchases().size() > known) {
      assertThat(answer.headers().get("Location"))
          .isEqualTo(path + "/purchases/" + answer.text("id"));
      assertThat(bought).noneMatch(earlier -> earlier.token().equals(answer.text("token")));
      bought.add(
          new Bought(answer.text("id"), answer.text("token"), answer.text("waitUrl"), order, key));
    }
  }

  private void buyAtOnce(List<JsonObject> orders) {
    if (model == null) {
      return;
    }
    listToExpire();
    Api one = Instance.shared(0);
    List<Answer> answers =
        Crowd.of(orders.size(), i -> one.send(HttpMethod.POST, path + "/purchases", orders.get(i)));
    List<Burst.Exchange> exchanges = new ArrayList<>();
    for (int i = 0; i < orders.size(); i++) {
      Answer answer = answers.get(i);
      exchanges.add(
          new Burst.Exchange(
              orders.get(i), new Expected(answer.status(), comparable(answer.json()))));
      seen.accept("at once: " + answer.outcome());
    }
    compare(
        "burst",
        api().get(path),
        () -> {
          Burst.explain(model, exchanges);
          return Expected.ok(model.json());
        });
  }

  private void lookUp(Bought purchase) {
    String buyer = purchase.order().getString("buyer");
    String key = purchase.key() == null ? "never-sent" : purchase.key();
    Answer answer =
        api()
            .post(path + "/purchases/lookup", JsonObject.of("buyer", buyer, "idempotencyKey", key));
    compare("look up", answer, () -> Expected.ok(found(sale().findByKey(buyer, key)).receipt()));
  }

  private void lookUpById(Bought purchase) {
    String buyer = requireNonNullElse(purchase.order().getString("buyer"), "ann");
    Answer answer =
        api().post(path + "/purchases/lookup", JsonObject.of("buyer", buyer, "id", purchase.id()));
    compare(
        "look up by id",
        answer,
        () ->
            Expected.ok(
                found(
                        sale()
                            .find(purchase.id())
                            .filter(each -> buyer.equals(each.customer().buyer())))
                    .receipt()));
  }

  private void lookAtPage(Bought target) {
    ModelPurchase purchase = inModel(target).orElse(null);
    if (purchase != null && target.waitUrl() != null && !purchase.isOverdue()) {
      JsonObject expected = purchase.page();
      JsonObject shown = comparable(api().get(target.waitUrl() + "/status").expect("200").json());
      shown.fieldNames().retainAll(expected.fieldNames());
      assertThat(shown).as("the waiting page").isEqualTo(expected);
      seen.accept("page: " + requireNonNullElse(shown.getString("cause"), purchase.status()));
    }
  }

  private void leave(Bought target) {
    ModelPurchase purchase = inModel(target).filter(each -> each.is("waiting")).orElse(null);
    if (purchase != null) {
      api().post(target.waitUrl() + "/leave", null).expect("200");
      compare(
          "leave",
          api().get(path + "/purchases/" + target.id()),
          () -> {
            purchase.cancel("left", null);
            return Expected.ok(purchase.json());
          });
      lookAtPage(target);
    }
  }

  private void act(Step.Act act) {
    Bought target = pick(act.status(), act.age());
    JsonObject body =
        switch (act.proof()) {
          case OWN_TOKEN -> act.body().copy().put("token", target.token());
          case OTHER_TOKEN ->
              act.body().copy().put("token", pick(act.status(), act.age() + 1).token());
          case FORCE -> act.body().copy().put("force", true);
        };
    String status =
        inModel(target)
            .map(purchase -> purchase.isOverdue() ? "expired" : purchase.status())
            .orElse("missing");
    Answer answer =
        api(act.key()).post(path + "/purchases/" + target.id() + "/" + act.action(), body);
    compare(
        act.action() + " " + status,
        answer,
        () -> found(sale().find(target.id())).act(act.action(), body, act.key()));
  }

  private void shrink(Step.Shrink step) {
    inModel(pick(step.status(), step.age()))
        .map(ModelPurchase::cart)
        .map(cart -> Json.surplus(cart, Map.of(cart.keySet().iterator().next(), 1L)))
        .filter(less -> !less.isEmpty())
        .map(less -> JsonObject.of("items", Json.lines(less)))
        .ifPresent(
            body ->
                act(
                    new Step.Act(
                        step.status(), step.age(), "change", Step.Proof.OWN_TOKEN, body, null)));
  }

  private void listPurchases(JsonObject filter, int limit) {
    String uri =
        path
            + "/purchases"
            + query(
                filter.copy().put("limit", limit).stream()
                    .map(entry -> entry.getKey() + "=" + encode(entry.getValue())));
    Answer answer = api().get(uri);
    List<JsonObject> all = new ArrayList<>();
    while (answer.status() == 200) {
      assertThat(answer.objects("purchases")).hasSizeLessThanOrEqualTo(limit);
      all.addAll(answer.objects("purchases"));
      if (answer.text("next") == null) {
        answer = new Answer(200, answer.headers(), answer.json().put("purchases", all).encode());
        break;
      }
      answer = api().get(uri + "&cursor=" + answer.text("next"));
    }
    compare("list", answer, () -> sale().list(filter));
  }

  /** A listing expires what it meets, and the turns that follow may come too late for its page. */
  private void listToExpire() {
    if (hasOverdueHolds()) {
      api().get(path + "/purchases?limit=1000").expect("200");
      compareExpiry("list");
    }
  }

  /** Reads the whole feed again, since an erasure changes events that were compared already. */
  private void assertFair() {
    if (model != null) {
      List<JsonObject> feed = api().sale(id).events();
      assertThat(feed).as("the whole feed").containsExactlyElementsOf(model.feed.after(0));
      FairnessAudit audit = new FairnessAudit();
      feed.stream().map(model.feed::reseeded).forEach(audit::replay);
      assertThat(audit.breach()).isNull();
      model.feed.reached("audit: trusts an erased lot", audit.caveats().erasedLots() > 0);
    }
  }

  private Expected cleanAudit() {
    return Expected.ok(
        JsonObject.of(
            "consistent", true, "seq", sale().feed.seq(), "discrepancies", JsonArray.of()));
  }

  private void lapse(Bought target) {
    inModel(target)
        .filter(purchase -> purchase.status().equals("held"))
        .ifPresent(
            purchase -> {
              tampering.makeOverdue(List.of(purchase.id));
              purchase.makeOverdue();
            });
  }

  /** Only where the limit forces the service's hand, since the sweeper may come first or last. */
  private void lapseAndReorder(Bought target) {
    ModelPurchase hold = inModel(target).filter(each -> each.is("held")).orElse(null);
    if (hold == null
        || hasOverdueHolds()
        || !model.queue.waiting().isEmpty()
        || !model.wouldExceedALimit(target.order())) {
      return;
    }
    lapse(target);
    tampering.announce(List.of(hold.id));
    Answer answer = api().post(path + "/purchases", target.order());
    api().get(path + "/purchases/" + hold.id).expect("200");
    compareBuy("reorder", target.order(), null, answer);
  }

  private boolean hasOverdueHolds() {
    return model != null && model.purchases().stream().anyMatch(ModelPurchase::isOverdue);
  }

  private void sweep() {
    if (!hasOverdueHolds()) {
      return;
    }
    // Told of every purchase, it must expire the overdue ones alone.
    tampering.announce(model.purchases().stream().map(purchase -> purchase.id).toList());
    Wait.until("the sweeper comes", () -> !eventsAfter(model.feed.seq()).isEmpty());
    compareExpiry("sweep");
  }

  private void compareExpiry(String what) {
    compare(
        what,
        api().get(path),
        () -> {
          model.purchases().forEach(ModelPurchase::expiredIfOverdue);
          model.queue.advance();
          return Expected.ok(model.json());
        });
  }

  /** Compares the answer, the events that it caused, and the counts and places that it left. */
  private void compare(String what, Answer answer, Supplier<Expected> inModel) {
    int seq = served.size();
    Future<Answer> saleAfter = api().send(HttpMethod.GET, path, null);
    List<JsonObject> events = eventsAfter(seq);
    served.addAll(events);
    assertThat(served.subList(Math.max(0, seq - 1), served.size()))
        .map(event -> event.getString("at"))
        .isSorted();
    Expected expected = expect(inModel);

    JsonObject body = answer.body().isEmpty() ? JsonObject.of() : comparable(answer.json());
    assertThat(new Expected(answer.status(), body)).as("the answer to " + what).isEqualTo(expected);
    assertThat(answer.headers().contains("Retry-After"))
        .as("Retry-After")
        .isEqualTo(answer.outcome().matches("409 (all-held|sale-not-open|others-waiting)"));
    assertThat(events)
        .as("the events of " + what)
        .isEqualTo(model == null ? List.of() : model.feed.after(seq));
    if (model != null) {
      assertThat(comparable(saleAfter.await().json()))
          .as("the sale after " + what)
          .isEqualTo(model.json());
    }
    if (!events.isEmpty()) {
      comparePlaces(what);
      if (model.queue.isLeftToChance()) {
        fixTheDraw();
      }
    }
    seen.accept(what + ": " + answer.outcome());
    if (events.stream().anyMatch(event -> event.containsKey("turn"))) {
      seen.accept(what + ": a turn");
    }
  }

  private Expected expect(Supplier<Expected> inModel) {
    try {
      if (model != null) {
        model.followExpiries();
      }
      return inModel.get();
    } catch (Refused refused) {
      return refused.answer();
    } finally {
      if (model != null) {
        model.queue.advance();
      }
    }
  }

  /** Gives a new queue a seed that follows from the history, so that a history can be repeated. */
  private void fixTheDraw() {
    String seed =
        UUID.nameUUIDFromBytes((definition.encode() + served.size()).getBytes(UTF_8))
            .toString()
            .replace("-", "");
    tampering.replaceSeed(seed, model.queue.reseed(seed));
  }

  private void comparePlaces(String what) {
    List<ModelPurchase> waiting = model.queue.waiting();
    if (waiting.isEmpty()) {
      return;
    }
    List<Answer> answers =
        api()
            .sale(id)
            .batch(
                waiting.stream().map(each -> "{'action':'read','id':'" + each.id + "'}").toList());
    assertThat(answers.stream().map(answer -> comparable(answer.json())).toList())
        .as("those who wait after " + what)
        .isEqualTo(waiting.stream().map(ModelPurchase::withPlace).toList());
  }

  private List<JsonObject> eventsAfter(int seq) {
    Answer feed = api().get(path + "/events?after=" + seq);
    return feed.status() == 404 ? List.of() : feed.expect("200").objects("events");
  }

  private ModelSale sale() {
    if (model == null) {
      throw new Refused(404, "sale-not-found");
    }
    return model;
  }

  private Optional<ModelPurchase> inModel(Bought purchase) {
    return model == null ? Optional.empty() : model.find(purchase.id());
  }

  private static ModelPurchase found(Optional<ModelPurchase> purchase) {
    return purchase.orElseThrow(() -> new Refused(404, "purchase-not-found")).expiredIfOverdue();
  }

  private Bought pick(int age) {
    return age < bought.size() ? bought.get(bought.size() - 1 - age) : NOTHING;
  }

  private Bought pick(String status, int age) {
    List<Bought> matching =
        bought.stream()
            .filter(each -> inModel(each).filter(purchase -> purchase.is(status)).isPresent())
            .toList();
    return matching.isEmpty()
        ? pick(age)
        : matching.get(matching.size() - 1 - age % matching.size());
  }

  private Api api() {
    return Instance.shared(calls++);
  }

  private Api api(String key) {
    return key == null ? api() : api().withIdempotencyKey(key);
  }

  /** Leaves out wording and advice, which the contract does not fix. */
  private static JsonObject comparable(JsonObject answer) {
    List.of("title", "detail", "now").forEach(answer::remove);
    if (answer.containsKey("totals")) {
      answer.remove("warnings");
    } else if (answer.containsKey("warnings")) {
      answer.put("warnings", answer.getJsonArray("warnings").size() > 0);
    }
    if (answer.containsKey("waitUrl")) {
      answer.put("waitUrl", answer.getString("waitUrl").startsWith("/wait/"));
    }
    if (answer.getJsonObject("place") != null) {
      assertThat((Integer) answer.getJsonObject("place").remove("pollSeconds")).isBetween(1, 30);
    }
    return answer;
  }

  private static String query(Stream<String> parameters) {
    return parameters.collect(joining("&", "?", ""));
  }

  private static String encode(Object value) {
    return URLEncoder.encode(value.toString(), UTF_8);
  }
}
