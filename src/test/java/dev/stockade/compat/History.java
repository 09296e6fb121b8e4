package dev.stockade.compat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.http.HttpMethod;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A sale that a release fills, and the requests by which two releases can be compared on it. */
final class History {
  /** A request that can be sent again, through any instance. */
  record Request(HttpMethod method, String uri, String key, String body) {
    static Request get(String uri) {
      return new Request(HttpMethod.GET, uri, null, null);
    }

    Answer sendTo(Api api) {
      return (key == null ? api : api.withIdempotencyKey(key)).send(method, uri, body).await();
    }
  }

  final SaleApi sale;

  /** Each buyer's latest. */
  final Map<String, Answer> purchases = new LinkedHashMap<>();

  private final List<Request> repeatable = new ArrayList<>();
  private final List<Request> refused = new ArrayList<>();

  History(Api writer, String id, String definition) {
    sale = writer.sale(id);
    write(HttpMethod.PUT, "", null, definition).expect("201");
  }

  /** Sends a request that must change nothing when it is sent again. */
  Answer write(HttpMethod method, String path, String key, String body) {
    Request request = new Request(method, sale.path() + path, key, body);
    repeatable.add(request);
    return request.sendTo(sale.api());
  }

  Answer buy(String buyer, String members) {
    String order = "{'buyer':'%s','reference':'cart-%s',%s}".formatted(buyer, buyer, members);
    Answer purchase = write(HttpMethod.POST, "/purchases", "key", order);
    assertThat(purchase.status()).as(purchase.body()).isIn(201, 202);
    purchases.put(buyer, purchase);
    return purchase;
  }

  void act(String action, Answer purchase, String key, String members) {
    String body = "{'token':'" + purchase.text("token") + "'," + members + "}";
    write(HttpMethod.POST, "/purchases/" + purchase.text("id") + "/" + action, key, body)
        .expect("200");
  }

  /** An order that the sale refuses at the end of its history. */
  void refuses(String order, String outcome) {
    Request request = new Request(HttpMethod.POST, sale.path() + "/purchases", null, order);
    request.sendTo(sale.api()).expect(outcome);
    refused.add(request);
  }

  /** Reads, repeats and refusals. None of them changes the sale. */
  List<Request> probes() {
    List<Request> probes = new ArrayList<>();
    Stream.of(
            "",
            "?sku=shoe",
            "/events",
            "/events?after=3&limit=2",
            "/audit",
            "/purchases",
            "/purchases?buyer=Zo%C3%AB",
            "/purchases?reference=cart-di",
            "/purchases?paymentReference=late")
        .forEach(path -> probes.add(Request.get(sale.path() + path)));
    Stream.of("held", "confirmed", "cancelled", "expired", "refunded")
        .forEach(status -> probes.add(Request.get(sale.path() + "/purchases?status=" + status)));
    for (Answer purchase : purchases.values()) {
      probes.add(Request.get(sale.path() + "/purchases/" + purchase.text("id")));
      if (purchase.text("waitUrl") != null) {
        probes.add(Request.get(URI.create(purchase.text("waitUrl")).getPath() + "/status"));
        probes.add(Request.get(sale.path() + "/purchases/" + purchase.text("id") + "/events"));
      }
    }
    probes.add(
        new Request(
            HttpMethod.POST,
            sale.path() + "/purchases/lookup",
            null,
            "{'buyer':'Zoë','idempotencyKey':'key'}"));
    probes.addAll(repeatable);
    probes.addAll(refused);
    return probes;
  }
}
