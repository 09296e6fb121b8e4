package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpServerResponse;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Text that the sender read before an erasure must not reach the endpoint after it. */
class ErasureTest {
  @AutoClose private final Rig rig = new Rig();
  private final Shop shop = rig.shop;
  private final SaleApi sale = rig.api.newSale(Rig.SHOES);
  private final Answer purchase = sale.buyShoe("private-1", null).expect("201");

  @Test
  void aRetryAndTheEventsBehindItAreBuiltAgain() {
    sale.act("cancel", purchase, "'reason':'private-2'").expect("200");
    HttpServerResponse unanswered = startAndHold(2);

    erase();
    unanswered.setStatusCode(503).end();

    shop.assertHasFeedOf(sale);
    assertThat(shop.attempts).filteredOn(post -> post.body().contains("private-")).hasSize(1);
    assertThat(shop.attempts.stream().filter(post -> post.seq() == 2).map(Shop.Post::id).distinct())
        .hasSize(1);
  }

  @Test
  void soIsAFirstAttemptThatWaitedForRoom() {
    sale.act("confirm", purchase, "'paymentReference':'private-2'").expect("200");
    sale.buyShoe("neighbour", null).expect("201");
    HttpServerResponse unanswered = startAndHold(1, "--concurrency=1");

    erase();
    unanswered.end();

    shop.assertHasFeedOf(sale);
    assertThat(shop.attempts).noneMatch(post -> post.body().contains("private-"));
  }

  @Test
  void theNewEventsCanBeChosenByType() {
    sale.act("confirm", purchase).expect("200");
    sale.via(rig.api.withIdempotencyKey("swap"))
        .act("exchange", purchase, "'items':[{'sku':'shoe','quantity':2}]")
        .expect("200");
    erase();

    rig.start("--from-start", "--types=purchase-exchanged,purchase-erased");

    shop.awaitSeqs(sale, 4L, 5L);
  }

  /** Starts the sender, and gives the response to its first attempt at one event. */
  private HttpServerResponse startAndHold(long seq, String... flags) {
    CompletableFuture<HttpServerResponse> held = new CompletableFuture<>();
    shop.answer =
        (post, response) -> {
          if (post.seq() != seq || !held.complete(response)) {
            response.end();
          }
        };
    rig.start(Stream.concat(Stream.of("--from-start"), Stream.of(flags)).toArray(String[]::new));
    Wait.until("event " + seq + " is posted", held::isDone);
    return held.join();
  }

  private void erase() {
    rig.api
        .post(sale.path() + "/purchases/" + purchase.text("id") + "/erase", "{'force':true}")
        .expect("200");
  }
}
