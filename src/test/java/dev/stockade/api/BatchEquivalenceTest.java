package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Sends the same random requests to two equal sales, alone to one and in batches to the other. The
 * entries of a batch may take effect in any order, so each concerns a buyer and an item of its own.
 */
class BatchEquivalenceTest {
  private static final int SHOPPERS = 12;
  private static final int ROUNDS = 15;
  private static final List<String> ACTIONS =
      List.of(
          "buy", "buy", "buy", "read", "confirm", "confirm", "cancel", "extend", "refund",
          "change");
  private static final List<String> KEYS =
      List.of("admin", "admin", "admin", "shop", "shop", "shop", "support", "reader");
  private static final Pattern VARYING =
      Pattern.compile("\"(id|sale|token|waitUrl)\":\"[^\"]+\"|\\d{4}-[-\\d]{5}T[:.\\d]+Z");

  @AutoClose
  private static final Instance INSTANCE =
      Instance.start(
          RedisServer.shared().url(),
          "--request-timeout-millis",
          "30000",
          "--keys",
          "a:admin:admin,b:shop:shop,c:support:support,d:reader:reader");

  /** In a body, {@code TOKEN} stands for the token of the shopper's latest purchase. */
  private record Request(int shopper, String action, String key, String body) {}

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aRequestGetsTheSameResultAloneAndInABatch(long seed) {
    Random random = new Random(seed);
    Side alone = new Side(seed == 3);
    Side batched = new Side(seed == 3);
    Set<Integer> statuses = new HashSet<>();

    for (int round = 0; round < ROUNDS; round++) {
      Api caller = INSTANCE.api().withKey(pick(random, KEYS));
      List<Request> requests =
          IntStream.range(0, SHOPPERS).mapToObj(i -> request(random, i)).toList();
      List<Future<Answer>> singles =
          requests.stream().map(each -> alone.send(caller, each)).toList();
      List<Answer> results =
          batched.sale.via(caller).batch(requests.stream().map(batched::entry).toList());

      for (Request request : requests) {
        Answer single = singles.get(request.shopper()).await();
        Answer result = results.get(request.shopper());
        assertThat(comparable(result))
            .as("round %d: %s", round, request)
            .isEqualTo(comparable(single));
        alone.remember(request, single);
        batched.remember(request, result);
        statuses.add(result.status());
      }
    }

    assertThat(comparable(batched.sale.read())).isEqualTo(comparable(alone.sale.read()));
    batched.sale.assertConsistent();
    assertThat(statuses).contains(200, 201, 400, 403, 404, 409);
  }

  private static Request request(Random random, int shopper) {
    String action = pick(random, ACTIONS);
    String sku = random.nextInt(12) == 0 ? "unknown" : "item-" + shopper;
    String items = "'items':[{'sku':'%s','quantity':%d}]".formatted(sku, 1 + random.nextInt(3));
    String proof =
        pick(
            random,
            List.of(
                "'token':'TOKEN'",
                "'token':'TOKEN'",
                "'token':'TOKEN'",
                "'force':true",
                "'token':'wrong'"));
    String members =
        switch (action) {
          case "buy" -> "'buyer':'zoë-" + shopper + "'," + items;
          case "confirm" -> proof + ",'paymentReference':'pay-" + random.nextInt(2) + "'";
          case "extend" -> proof + ",'seconds':" + (600 + random.nextInt(2));
          case "refund" ->
              proof
                  + ",'restock':"
                  + random.nextBoolean()
                  + (random.nextBoolean() ? "," + items : "");
          case "change" -> proof + "," + items;
          default -> proof;
        };
    if (random.nextInt(8) == 0) {
      members +=
          ","
              + pick(
                  random, List.of("'colour':1", members, "'reason':''", "'wait':true", "'wait':0"));
    }
    String key = random.nextInt(4) == 0 ? null : "key-" + random.nextInt(4);
    return new Request(shopper, action, key, action.equals("read") ? null : "{" + members + "}");
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** All of an answer but the ids, tokens and times, which differ between two sales. */
  private static String comparable(Answer answer) {
    return "%d, retry: %b, %s"
        .formatted(
            answer.status(),
            answer.headers().contains("Retry-After"),
            VARYING.matcher(answer.body()).replaceAll("$1"));
  }

  /** One of the two sales. */
  private static final class Side {
    final SaleApi sale;
    private final Map<Integer, Answer> purchases = new HashMap<>();

    Side(boolean withLimit) {
      List<String> items =
          IntStream.range(0, SHOPPERS).mapToObj("{'sku':'item-%d','stock':4}"::formatted).toList();
      sale =
          INSTANCE
              .api()
              .withKey("admin")
              .newSale("{'items':" + items + (withLimit ? ",'limitPerBuyer':3}" : "}"));
    }

    Future<Answer> send(Api caller, Request request) {
      String path =
          switch (request.action()) {
            case "buy" -> "";
            case "read" -> "/" + latest(request, "id");
            default -> "/" + latest(request, "id") + "/" + request.action();
          };
      return (request.key() == null ? caller : caller.withIdempotencyKey(request.key()))
          .send(
              request.body() == null ? HttpMethod.GET : HttpMethod.POST,
              sale.path() + "/purchases" + path,
              body(request));
    }

    String entry(Request request) {
      return "{'action':'"
          + request.action()
          + "'"
          + (request.action().equals("buy") ? "" : ",'id':'" + latest(request, "id") + "'")
          + (request.key() == null ? "" : ",'key':'" + request.key() + "'")
          + (request.body() == null ? "" : ",'body':" + body(request))
          + "}";
    }

    void remember(Request request, Answer answer) {
      if (answer.status() == 201) {
        purchases.put(request.shopper(), answer);
      }
    }

    private String body(Request request) {
      return request.body() == null
          ? null
          : request.body().replace("TOKEN", latest(request, "token"));
    }

    private String latest(Request request, String member) {
      Answer purchase = purchases.get(request.shopper());
      return purchase == null ? "missing" : purchase.text(member);
    }
  }
}
