package dev.stockade.fairness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.app.Main;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A real sale, and a copy of its feed for a test to doctor and then audit. */
abstract class DoctoredFeed {
  SaleApi sale;
  List<JsonObject> feed;

  JsonObject event(int seq) {
    return feed.get(seq - 1);
  }

  String id(int seq) {
    return purchase(seq).getString("id");
  }

  JsonObject purchase(int seq) {
    return event(seq).getJsonObject("purchase");
  }

  static JsonArray cart(String sku, int quantity) {
    return JsonArray.of(JsonObject.of("sku", sku, "quantity", quantity));
  }

  void renumber() {
    IntStream.rangeClosed(1, feed.size()).forEach(seq -> event(seq).put("seq", seq));
  }

  Breach breach() {
    FairnessAudit audit = new FairnessAudit();
    feed.forEach(audit::replay);
    return audit.breach();
  }

  void assertBreach(int seq, String reason) {
    Breach breach = breach();
    assertThat(breach).isNotNull();
    assertThat(breach.reason()).contains(reason);
    assertThat(breach.seq()).isEqualTo(seq);
  }

  String audit(int status) {
    StringWriter output = new StringWriter();
    int actual =
        Main.commandLine(Map.of("STOCKADE_LOG_LEVEL", "error"))
            .setOut(new PrintWriter(output, true))
            .execute("audit", sale.id(), "--fairness", "--url", sale.api().url());
    assertThat(actual).as(output.toString()).isEqualTo(status);
    return output.toString();
  }
}
