package dev.stockade.faults;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Gathers the requests of several shoppers into one batch for each instance. Unlike the real
 * clients it waits a moment, because so few shoppers would seldom pile up.
 */
final class Batches {
  private static final long GATHER_MILLIS = 4;

  private record Batch(List<JsonObject> entries, Promise<Answer> answer) {}

  private final Fleet fleet;
  private final String uri;
  private final Map<Integer, Batch> gathering = new HashMap<>();
  private final AtomicInteger shared = new AtomicInteger();

  Batches(Fleet fleet, SaleApi sale) {
    this.fleet = fleet;
    this.uri = sale.path() + "/batch";
  }

  /** The entry's own result, or the answer of a batch that failed as a whole. */
  Future<Answer> send(int instance, JsonObject entry) throws InterruptedException {
    Batch batch;
    int index;
    synchronized (this) {
      batch =
          gathering.computeIfAbsent(
              instance, unused -> new Batch(new ArrayList<>(), Promise.promise()));
      index = batch.entries.size();
      batch.entries.add(entry);
    }
    if (index == 0) {
      Thread.sleep(GATHER_MILLIS);
      synchronized (this) {
        gathering.remove(instance);
      }
      JsonObject body = JsonObject.of("requests", new JsonArray(batch.entries));
      fleet.api(instance).send(HttpMethod.POST, uri, body).onComplete(batch.answer);
    } else {
      shared.incrementAndGet();
    }
    return batch.answer.future().map(whole -> resultAt(index, whole));
  }

  /** How many entries joined a batch that another had begun. */
  int shared() {
    return shared.get();
  }

  private static Answer resultAt(int index, Answer whole) {
    if (whole.status() != 200) {
      return whole;
    }
    JsonObject result = whole.objects("results").get(index);
    return new Answer(result.getInteger("status"), null, result.getJsonObject("body").encode());
  }
}
