package dev.stockade.http.join;

import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.RefusalReplies;
import dev.stockade.http.route.Reply;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
import dev.stockade.json.JsonOutput;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * What the public may know of sales. All of an instance's event loops share it, and it reads each
 * sale at most once a second.
 */
public final class PublicSales {
  private static final Duration FRESH = Duration.ofSeconds(1);
  private static final Duration KEPT = Duration.ofMinutes(10);
  private static final int MOST_STALE = 1_000;

  /** A sale without publicJoin looks exactly like one that does not exist. */
  private static final Listing NONE =
      new Listing(
          RefusalReplies.of(new Refusal(Refusal.Code.SALE_NOT_FOUND, "There is no such sale.")),
          Rules.DEFAULTS);

  private record Listing(Reply reply, Rules rules) {}

  private record Read(long startNanos, CompletableFuture<Listing> listing) {
    boolean isOlderThan(Duration age) {
      return listing.isDone() && System.nanoTime() - startNanos >= age.toNanos();
    }
  }

  // Oldest first.
  private final Map<String, Read> reads = new LinkedHashMap<>();

  Future<Reply> answer(Exchange exchange) {
    return Future.fromCompletionStage(read(exchange).listing, Vertx.currentContext())
        .map(Listing::reply);
  }

  /** The rules as they were last read, or else the defaults. It costs Redis nothing. */
  synchronized Rules lastKnownRules(String sale) {
    Read read = reads.get(sale);
    return read == null || read.listing.isCompletedExceptionally()
        ? Rules.DEFAULTS
        : read.listing.getNow(NONE).rules;
  }

  private synchronized Read read(Exchange exchange) {
    String sale = exchange.sale();
    Read read = reads.get(sale);
    if (read == null || read.isOlderThan(FRESH)) {
      reads.remove(sale);
      forgetOldReads();
      Future<Listing> listing =
          exchange
              .ask(new Command.GetSale(sale, List.of()))
              .map(outcome -> outcome.match(PublicSales::listing, PublicSales::listing));
      read = new Read(System.nanoTime(), listing.toCompletionStage().toCompletableFuture());
      reads.put(sale, read);
    }
    return read;
  }

  private void forgetOldReads() {
    Iterator<Read> oldestFirst = reads.values().iterator();
    while (oldestFirst.hasNext()
        && oldestFirst.next().isOlderThan(reads.size() > MOST_STALE ? FRESH : KEPT)) {
      oldestFirst.remove();
    }
  }

  private static Listing listing(Sale sale) {
    return sale.rules().isOn(Rule.PUBLIC_JOIN)
        ? new Listing(Reply.json(200, out -> write(out, sale)), sale.rules())
        : NONE;
  }

  private static Listing listing(Refusal refusal) {
    return new Listing(RefusalReplies.of(refusal), Rules.DEFAULTS);
  }

  private static void write(JsonOutput out, Sale sale) {
    Rules rules = sale.rules();
    out.text("title", rules.text(Rule.TITLE)).text("saleState", sale.state().word());
    out.time("opensAt", rules.opensAt()).time("joinClosesAt", rules.time(Rule.JOIN_CLOSES_AT));
    out.text("commitment", rules.commitment());
    out.objects(
        "items",
        sale.items().stream().filter(item -> !item.traits().capacityOnly()).toList(),
        item ->
            out.text("sku", item.sku())
                .text("name", item.traits().name())
                .flag("soldOut", item.soldOut()));
  }
}
