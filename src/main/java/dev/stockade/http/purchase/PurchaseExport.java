package dev.stockade.http.purchase;

import static java.util.Objects.requireNonNull;

import dev.stockade.csv.PurchaseSheet;
import dev.stockade.http.route.Accept;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pacing;
import dev.stockade.http.route.Problem;
import dev.stockade.http.route.RefusalReplies;
import dev.stockade.http.route.Reply;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.json.Times;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Streams a listing as CSV. It holds one page, and makes each piece in a turn of its own. */
final class PurchaseExport implements Reply.Rest {
  private static final int PIECE_CHARACTERS = 30 * 1024;
  // Generous guesses at what the objects take.
  private static final int BYTES_OF_A_PURCHASE = 2_048;
  private static final int BYTES_OF_A_LINE = 96;
  private static final PurchaseSheet SHEET = new PurchaseSheet(Times::format);

  private final Exchange exchange;
  private final Pacing pacing;
  private final PurchaseFilter filter;
  private final Queue<Purchase> unwritten = new ArrayDeque<>();
  private long heldBytes;
  private @Nullable String cursor;

  private PurchaseExport(Exchange exchange, PurchaseFilter filter) {
    this.exchange = exchange;
    pacing = requireNonNull(exchange.pacing());
    this.filter = filter;
  }

  static boolean isWanted(Exchange exchange) {
    return Accept.prefers(exchange.http(), "text/csv");
  }

  /** It answers after the first page, so that a missing sale or an outage is still a problem. */
  static Future<Reply> stream(Exchange exchange, PurchaseFilter filter) {
    PurchaseExport export = new PurchaseExport(exchange, filter);
    String disposition = "attachment; filename=\"" + exchange.sale() + "-purchases.csv\"";
    return exchange.ask(
        export.nextPage(),
        page ->
            Reply.streamed(
                    "text/csv; charset=utf-8",
                    export.take(page).piece(PurchaseSheet.HEADER),
                    export)
                .with("Content-Disposition", disposition));
  }

  @Override
  public boolean hasNext() {
    return !unwritten.isEmpty() || cursor != null;
  }

  @Override
  public Future<Buffer> next() {
    return pacing
        .next()
        .compose(turn -> unwritten.isEmpty() ? readOn() : Future.succeededFuture(this))
        .map(ready -> piece(""))
        .andThen(made -> pacing.standAside());
  }

  @Override
  public Buffer apology() {
    return Buffer.buffer(PurchaseSheet.INCOMPLETE);
  }

  @Override
  public long heldBytes() {
    return heldBytes;
  }

  private Command.ListPurchases nextPage() {
    return new Command.ListPurchases(exchange.sale(), filter, cursor, Limits.PAGE_SIZE);
  }

  private Future<PurchaseExport> readOn() {
    return exchange
        .pacedBy(pacing, exchange.deadline().renewed())
        .ask(nextPage())
        .map(this::takeOrThrow);
  }

  private PurchaseExport takeOrThrow(Outcome<Page<Purchase>> outcome) {
    return outcome.match(
        this::take,
        refusal -> {
          Reply problem = RefusalReplies.of(refusal);
          throw new Problem(problem.status(), problem.code(), refusal.detail());
        });
  }

  private PurchaseExport take(Page<Purchase> page) {
    unwritten.addAll(page.entries());
    heldBytes += page.entries().stream().mapToLong(PurchaseExport::sizeOf).sum();
    cursor = page.next();
    return this;
  }

  private Buffer piece(String beginning) {
    StringBuilder rows = new StringBuilder(beginning);
    while (!unwritten.isEmpty() && rows.length() < PIECE_CHARACTERS) {
      Purchase purchase = unwritten.remove();
      heldBytes -= sizeOf(purchase);
      SHEET.append(purchase, rows);
    }
    return Buffer.buffer(rows.toString());
  }

  private static long sizeOf(Purchase purchase) {
    return BYTES_OF_A_PURCHASE
        + sizeOf(purchase.cart())
        + sizeOf(purchase.refunded())
        + sizeOf(purchase.restocked())
        + purchase.odds().alternatives().stream().mapToLong(PurchaseExport::sizeOf).sum();
  }

  private static long sizeOf(Cart cart) {
    long size = 0;
    for (Cart.Line line : cart.lines()) {
      size += BYTES_OF_A_LINE + 2L * line.sku().length();
    }
    return size;
  }
}
