package dev.stockade.bench.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stockade.testkit.Wait;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The harness's own requests. Its services listen on loopback, with keys made for this run. */
public final class Http {
  public static final String SHOP_KEY = UUID.randomUUID().toString();
  static final String ADMIN_KEY = UUID.randomUUID().toString();
  static final ObjectMapper JSON = new ObjectMapper();

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Http() {}

  /** Asks for one unit, with the buyer as the idempotency key, and returns the status. */
  public static int purchase(URI uri, Sale sale, String buyer)
      throws IOException, InterruptedException {
    String body =
        JSON.writeValueAsString(
            Map.of("buyer", buyer, "items", List.of(Map.of("sku", sale.id(), "quantity", 1))));
    HttpRequest request =
        request(uri, SHOP_KEY)
            .header("Idempotency-Key", buyer)
            .POST(BodyPublishers.ofString(body))
            .build();
    return CLIENT.send(request, BodyHandlers.discarding()).statusCode();
  }

  static JsonNode get(URI uri) {
    return Unchecked.get(() -> JSON.readTree(getText(uri)));
  }

  static String getText(URI uri) {
    return send(request(uri, ADMIN_KEY).build());
  }

  /** Reads a CSV file to its end, and keeps none of it. */
  static long countCsvLines(URI uri) {
    HttpRequest request = request(uri, ADMIN_KEY).header("Accept", "text/csv").build();
    return Unchecked.get(
        () -> {
          InputStream file = CLIENT.send(request, BodyHandlers.ofInputStream()).body();
          try (BufferedReader lines = new BufferedReader(new InputStreamReader(file, UTF_8))) {
            return lines.lines().count();
          }
        });
  }

  static String send(String method, URI uri, Object body) {
    return send(
        request(uri, ADMIN_KEY)
            .method(method, BodyPublishers.ofString(JSON.valueToTree(body).toString()))
            .build());
  }

  private static HttpRequest.Builder request(URI uri, String key) {
    return HttpRequest.newBuilder(uri)
        .timeout(Wait.LIMIT)
        .header("Authorization", "Bearer " + key)
        .header("Content-Type", "application/json");
  }

  private static String send(HttpRequest request) {
    return Unchecked.get(
        () -> {
          HttpResponse<String> response = CLIENT.send(request, BodyHandlers.ofString());
          if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException(
                request + " answered " + response.statusCode() + " " + response.body());
          }
          return response.body();
        });
  }
}
