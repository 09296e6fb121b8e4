package dev.stockade.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stockade.testkit.Ports;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An HTTP request as it goes on a {@link Wire}. It is all ASCII. */
public record Request(String text) {
  public static Request get(String path) {
    return of("GET", path, Http.ADMIN_KEY, "", "");
  }

  public static Request export(Sale sale) {
    return of("GET", sale.path() + "/purchases", Http.ADMIN_KEY, "Accept: text/csv\r\n", "");
  }

  public static Request put(String path, String json) {
    return of("PUT", path, Http.ADMIN_KEY, "", json);
  }

  public static Request post(String path, String json) {
    return of("POST", path, Http.SHOP_KEY, "", json);
  }

  public static Request purchase(Sale sale) {
    return purchase(sale, List.of(sale.id()));
  }

  /** A new buyer asks for one unit of each. */
  public static Request purchase(Sale sale, List<String> skus) {
    return purchase(sale, skus, 1);
  }

  public static Request purchase(Sale sale, List<String> skus, int quantity) {
    return purchase(sale, Order.of(sale, skus, quantity));
  }

  public static Request purchase(Sale sale, Order order) {
    String key = "Idempotency-Key: " + order.buyer() + "\r\n";
    return of("POST", sale.path() + "/purchases", Http.SHOP_KEY, key, order.json());
  }

  public static Request batch(Sale sale, Stream<Order> orders) {
    return post(
        sale.path() + "/batch",
        orders
            .map(
                order ->
                    "{\"action\":\"buy\",\"key\":\""
                        + order.buyer()
                        + "\",\"body\":"
                        + order.json()
                        + "}")
            .collect(Collectors.joining(",", "{\"requests\":[", "]}")));
  }

  public static Request read(Sale sale, JsonNode receipt) {
    return get(sale.path() + "/purchases/" + receipt.required("id").asText());
  }

  /** What the waiting page asks. */
  public static Request poll(JsonNode receipt) {
    return get(receipt.required("waitUrl").asText() + "/status");
  }

  public static Request confirm(Sale sale, JsonNode receipt) {
    String path = sale.path() + "/purchases/" + receipt.required("id").asText() + "/confirm";
    return post(path, "{\"token\":" + receipt.required("token") + "}");
  }

  private static Request of(String method, String path, String key, String headers, String body) {
    return new Request(
        (method + " " + path + " HTTP/1.1\r\nHost: " + Ports.HOST + "\r\n")
            + ("Authorization: Bearer " + key + "\r\nContent-Type: application/json\r\n")
            + (headers + "Content-Length: " + body.length() + "\r\n\r\n" + body));
  }
}
