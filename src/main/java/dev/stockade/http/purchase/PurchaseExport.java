package dev.stockade.http.purchase;

import dev.stockade.csv.PurchaseSheet;
import dev.stockade.http.json.Times;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.RefusalReplies;
import dev.stockade.http.route.Reply;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.PurchaseFilter;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.MIMEHeader;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams a listing as CSV. It holds one page and one chunk, and goes on only when the socket has
 * taken that chunk, so a slow reader slows the export and costs no memory.
 */
final class PurchaseExport {
  private static final int CHUNK_CHARACTERS = 32 * 1024;
  private static final PurchaseSheet SHEET = new PurchaseSheet(Times::format);

  private final Exchange exchange;
  private final PurchaseFilter filter;
  private final HttpServerResponse response;
  private final Promise<Reply> outcome = Promise.promise();

  private PurchaseExport(Exchange exchange, PurchaseFilter filter) {
    this.exchange = exchange;
    this.filter = filter;
    response = exchange.http().response();
  }

  static boolean isWanted(Exchange exchange) {
    List<MIMEHeader> bestFirst = exchange.http().parsedHeaders().accept();
    return !bestFirst.isEmpty() && bestFirst.get(0).value().equalsIgnoreCase("text/csv");
  }

  static Future<Reply> stream(Exchange exchange, PurchaseFilter filter) {
    PurchaseExport export = new PurchaseExport(exchange, filter);
    export.read(null);
    return export.outcome.future();
  }

  private void read(@Nullable String cursor) {
    Command.ListPurchases list =
        new Command.ListPurchases(exchange.sale(), filter, cursor, Limits.PAGE_SIZE);
    exchange
        .inventory()
        .ask(list, exchange.deadline().renewed())
        .onFailure(cause -> fail(Problems.of(cause)))
        .onSuccess(
            answer -> {
              if (answer instanceof Outcome.Done<Page<Purchase>> page) {
                write(page.value().entries().iterator(), page.value().next());
              } else if (answer instanceof Outcome.Refused<Page<Purchase>> refused) {
                fail(RefusalReplies.of(refused.refusal()));
              }
            });
  }

  private void write(Iterator<Purchase> page, @Nullable String next) {
    if (response.closed()) {
      readerLeft();
      return;
    }
    StringBuilder chunk = new StringBuilder();
    // Only now, so that a missing sale or an outage is still answered as a problem.
    if (!response.headWritten()) {
      prepareHead();
      chunk.append(PurchaseSheet.HEADER);
    }
    while (page.hasNext() && chunk.length() < CHUNK_CHARACTERS) {
      SHEET.append(page.next(), chunk);
    }
    response
        .write(chunk.toString())
        .onFailure(cause -> readerLeft())
        // A write can complete at once. Purchases get their turn between any two chunks.
        .onSuccess(sent -> exchange.http().vertx().runOnContext(later -> goOn(page, next)));
  }

  private void goOn(Iterator<Purchase> page, @Nullable String next) {
    if (page.hasNext()) {
      write(page, next);
    } else if (next != null) {
      read(next);
    } else {
      response.end().onComplete(ended -> finish());
    }
  }

  private void prepareHead() {
    response
        .setChunked(true)
        .putHeader(HttpHeaders.CONTENT_TYPE, "text/csv; charset=utf-8")
        .putHeader(
            HttpHeaders.CONTENT_DISPOSITION,
            "attachment; filename=\"" + exchange.sale() + "-purchases.csv\"");
  }

  private void finish() {
    // HTTP/1.0 has no chunks, so only closing tells the reader that this is the end.
    if (exchange.http().request().version() == HttpVersion.HTTP_1_0) {
      exchange.http().request().connection().close();
    }
    outcome.complete(Reply.empty(200));
  }

  private void readerLeft() {
    outcome.complete(Reply.empty(200));
  }

  /** Once the head has left, the connection is cut in place of a reply. */
  private void fail(Reply problem) {
    if (response.headWritten() && !response.closed()) {
      response.write(PurchaseSheet.INCOMPLETE).onComplete(sent -> outcome.complete(problem));
    } else {
      outcome.complete(problem);
    }
  }
}
