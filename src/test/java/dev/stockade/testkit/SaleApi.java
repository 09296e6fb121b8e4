package dev.stockade.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The calls that tests make most, on one sale through one instance. */
public record SaleApi(Api api, String id) {
  public String path() {
    return "/v1/sales/" + id;
  }

  /** The same sale through another instance, or with other headers. */
  public SaleApi via(Api other) {
    return new SaleApi(other, id);
  }

  /** Starts buying one shoe. The buyer and the key may be null. */
  public Future<Answer> buyShoeAsync(String buyer, String key) {
    JsonObject cart =
        JsonObject.of("buyer", buyer, "items", JsonArray.of(JsonObject.of("sku", "shoe")));
    return (key == null ? api : api.withIdempotencyKey(key))
        .send(HttpMethod.POST, path() + "/purchases", cart);
  }

  public Answer buyShoe(String buyer, String key) {
    return buyShoeAsync(buyer, key).await();
  }

  public Answer buy(Object body) {
    return api.post(path() + "/purchases", body);
  }

  /**
   * Starts an action on a purchase, with its token and any further members, such as {@code
   * 'restock':true}.
   */
  public Future<Answer> actAsync(String action, Answer purchase, String members) {
    String body =
        "{'token':'"
            + purchase.text("token")
            + "'"
            + (members.isEmpty() ? "" : "," + members)
            + "}";
    return api.send(
        HttpMethod.POST, path() + "/purchases/" + purchase.text("id") + "/" + action, body);
  }

  public Answer act(String action, Answer purchase, String members) {
    return actAsync(action, purchase, members).await();
  }

  public Answer act(String action, Answer purchase) {
    return act(action, purchase, "");
  }

  /** Starts a batch of these entries. Each result looks like the response to a single request. */
  public Future<List<Answer>> batchAsync(List<String> entries) {
    return api.send(HttpMethod.POST, path() + "/batch", "{'requests':" + entries + "}")
        .map(
            answer ->
                answer.expect("200").objects("results").stream().map(SaleApi::asAnswer).toList());
  }

  public List<Answer> batch(List<String> entries) {
    return batchAsync(entries).await();
  }

  /**
   * Buys a shoe for each of so many buyers, in batches, and answers the purchases' ids in order.
   */
  public List<String> buyShoes(int count, IntFunction<String> buyer) {
    List<String> ids = new ArrayList<>();
    while (ids.size() < count) {
      batch(
              IntStream.range(ids.size(), Math.min(count, ids.size() + 100))
                  .mapToObj(
                      n ->
                          "{'action':'buy','body':{'buyer':'"
                              + buyer.apply(n)
                              + "','items':[{'sku':'shoe'}]}}")
                  .toList())
          .forEach(answer -> ids.add(answer.expect("201").text("id")));
    }
    return ids;
  }

  public Answer read() {
    return api.get(path()).expect("200");
  }

  public Answer read(Answer purchase) {
    return api.get(path() + "/purchases/" + purchase.text("id"));
  }

  public Answer patch(Object body) {
    return api.patch(path(), body);
  }

  public Answer changeStock(Object body) {
    return api.post(path() + "/stock-changes", body);
  }

  /** An item's counts, as {@code available/held/sold}. */
  public String counts(String sku) {
    JsonObject item =
        read().objects("items").stream()
            .filter(each -> each.getString("sku").equals(sku))
            .findFirst()
            .orElseThrow();
    return item.getLong("available") + "/" + item.getLong("held") + "/" + item.getLong("sold");
  }

  /** The whole feed. */
  public List<JsonObject> events() {
    List<JsonObject> events = new ArrayList<>();
    while (events.addAll(
        api.get(path() + "/events?after=" + events.size()).expect("200").objects("events"))) {
      assertThat(events.get(events.size() - 1).getLong("seq")).isEqualTo(events.size());
    }
    return events;
  }

  /** The events of one type. */
  public List<JsonObject> events(String type) {
    return events().stream().filter(event -> event.getString("type").equals(type)).toList();
  }

  public void assertConsistent() {
    Answer audit = api.get(path() + "/audit?deep=true").expect("200");
    assertThat(audit.json().getBoolean("consistent")).as(audit.body()).isTrue();
  }

  private static Answer asAnswer(JsonObject result) {
    MultiMap headers = MultiMap.caseInsensitiveMultiMap();
    if (result.containsKey("retryAfter")) {
      headers.add("Retry-After", result.getLong("retryAfter").toString());
    }
    return new Answer(result.getInteger("status"), headers, result.getJsonObject("body").encode());
  }
}
