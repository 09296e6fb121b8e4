package dev.stockade.compat;

import static dev.stockade.compat.Additions.assertSameButForAdditions;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.compat.History.Request;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.SaleApi;
import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What one release has stored, the other shows and answers alike. */
class StoredDataTest extends BothReleases {
  @Test
  void whatTheReleaseStoredOpensWhole() {
    assertBothAnswerAlike(new History(released, "by-the-release"));
  }

  @Test
  void anOrdinarySaleOfTodayOpensAfterGoingBack() {
    assertBothAnswerAlike(new History(today, "by-today"));
  }

  private void assertBothAnswerAlike(History history) {
    SaleApi sale = history.sale;
    List<String> eventTypes = sale.events().stream().map(each -> each.getString("type")).toList();
    assertThat(eventTypes)
        .containsOnly(
            "sale-created",
            "sale-changed",
            "stock-changed",
            "purchase-held",
            "purchase-confirmed",
            "purchase-cancelled",
            "purchase-extended",
            "purchase-expired",
            "purchase-refunded");

    assertThat(answerAlike(reads(history))).containsOnly("200");
    assertThat(answerAlike(history.repeatable))
        .containsOnly(
            "200", "409 purchase-expired", "409 purchase-cancelled", "409 purchase-refunded");
    assertThat(answerAlike(refusedOrders(sale)))
        .containsExactly(
            "409 limit-exceeded",
            "409 all-held",
            "409 sold-out",
            "422 unknown-sku",
            "422 buyer-required");
    assertExportsAlike(sale);
    assertListingsPageAcrossReleases(history);

    assertThat(sale.events()).as("nothing was done twice").hasSameSizeAs(eventTypes);
    assertThat(formatOf(sale)).isEqualTo(1);
  }

  /** Returns the outcomes that both gave. */
  private List<String> answerAlike(List<Request> requests) {
    List<String> outcomes = new ArrayList<>();
    for (Request request : requests) {
      Answer expected = request.sendTo(released);
      assertSameButForAdditions(request.toString(), expected, request.sendTo(today));
      outcomes.add(expected.outcome());
    }
    return outcomes;
  }

  private static List<Request> reads(History history) {
    String sale = history.sale.path();
    List<Request> reads = new ArrayList<>(List.of(Request.get("/v1/sales")));
    Stream.of(
            "",
            "?sku=lace",
            "/events",
            "/events?after=3&limit=2",
            "/audit",
            "/purchases",
            "/purchases?buyer=Zo%C3%AB",
            "/purchases?reference=cart-di",
            "/purchases?paymentReference=late")
        .forEach(path -> reads.add(Request.get(sale + path)));
    Stream.of("held", "confirmed", "cancelled", "expired", "refunded")
        .forEach(status -> reads.add(Request.get(sale + "/purchases?status=" + status)));
    history.purchases.forEach(
        each -> reads.add(Request.get(sale + "/purchases/" + each.text("id"))));
    String lookup = "{'buyer':'Zoë','idempotencyKey':'key'}";
    reads.add(new Request(HttpMethod.POST, sale + "/purchases/lookup", null, lookup));
    return reads;
  }

  private static List<Request> refusedOrders(SaleApi sale) {
    return Stream.of(
            "{'buyer':'Zoë','items':[{'sku':'shoe','quantity':3}]}",
            "{'buyer':'hal','items':[{'sku':'cap'}]}",
            "{'buyer':'hal','items':[{'sku':'gone'}]}",
            "{'buyer':'hal','items':[{'sku':'umbrella'}]}",
            "{'items':[{'sku':'shoe'}]}")
        .map(order -> new Request(HttpMethod.POST, sale.path() + "/purchases", null, order))
        .toList();
  }

  /** New columns may follow the released ones. */
  private void assertExportsAlike(SaleApi sale) {
    assertThat(export(today, sale))
        .hasSizeGreaterThan(1)
        .zipSatisfy(
            export(released, sale), (row, old) -> assertThat(row + ",").startsWith(old + ","));
  }

  private static List<String> export(Api api, SaleApi sale) {
    Answer file = api.withHeader("Accept", "text/csv").get(sale.path() + "/purchases");
    return file.expect("200").body().lines().toList();
  }

  /** Behind a load balancer, one release's cursor reaches the other. */
  private void assertListingsPageAcrossReleases(History history) {
    List<String> listed = new ArrayList<>();
    String cursor = "";
    for (int page = 0; cursor != null; page++) {
      Answer answer = inTurn(page).get(history.sale.path() + "/purchases?limit=2" + cursor);
      answer.expect("200").objects("purchases").forEach(each -> listed.add(each.getString("id")));
      cursor = answer.text("next") == null ? null : "&cursor=" + answer.text("next");
    }
    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(
            history.purchases.stream().map(each -> each.text("id")).toList());
  }
}
