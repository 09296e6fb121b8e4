package dev.stockade.example;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Not part of the shop: buyers who use its pages as browsers would. Every fifth gives up. */
public final class Crowd {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final ObjectMapper JSON = new ObjectMapper();

  private Crowd() {}

  /** Takes the shop's URL, the URL for joining, and the number of buyers. */
  public static void main(String[] args) throws InterruptedException, ExecutionException {
    List<Callable<String>> buyers = new ArrayList<>();
    for (int i = 1; i <= Integer.parseInt(args[2]); i++) {
      int number = i;
      buyers.add(() -> visit(args[0], args[1], number));
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Future<String>> endings = threads.invokeAll(buyers);
    threads.shutdown();

    Map<String, Integer> tally = new TreeMap<>();
    for (Future<String> ending : endings) {
      tally.merge(ending.get(), 1, Integer::sum);
    }
    tally.forEach((ending, count) -> System.out.println(count + " " + ending));
  }

  private static String visit(String shop, String joinUrl, int number)
      throws IOException, InterruptedException {
    HttpResponse<String> signedIn = post(shop + "/sign-in", "", "name=buyer-" + number);
    String cookie = signedIn.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
    String pass = JSON.readTree(signedIn.body()).path("pass").asText();
    HttpResponse<String> joined = post(joinUrl, "", "sku=shoe&pass=" + pass);
    URI waitUrl = joined.uri().resolve(joined.headers().firstValue("Location").orElseThrow());

    JsonNode place;
    do {
      Thread.sleep(1_000);
      place = JSON.readTree(get(waitUrl + "/status", "").body());
      if (place.path("place").path("soldOut").asBoolean()) {
        post(waitUrl + "/leave", "", "");
        return "found it sold out";
      }
    } while (place.path("status").asText().equals("waiting"));

    URI checkout = URI.create(place.path("checkoutUrl").asText());
    get(checkout.toString(), cookie);
    if (number % 5 == 0) {
      post(shop + "/give-up", cookie, checkout.getRawQuery());
      return "gave up at the checkout";
    }
    post(shop + "/paid", cookie, checkout.getRawQuery() + "&payment=pay-" + number);
    return "paid";
  }

  private static HttpResponse<String> get(String url, String cookie)
      throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(URI.create(url)), cookie);
  }

  private static HttpResponse<String> post(String url, String cookie, String form)
      throws IOException, InterruptedException {
    return send(
        HttpRequest.newBuilder(URI.create(url)).POST(HttpRequest.BodyPublishers.ofString(form)),
        cookie);
  }

  private static HttpResponse<String> send(HttpRequest.Builder request, String cookie)
      throws IOException, InterruptedException {
    HttpResponse<String> response =
        HTTP.send(request.header("Cookie", cookie).build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() >= 400) {
      throw new IOException(response + " " + response.body());
    }
    return response;
  }
}
