package dev.stockade.store.purchase;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.FeedPage;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Status;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.SaleCalls;
import dev.stockade.store.Steps;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.format.Block;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.StoredRecord;
import dev.stockade.store.index.FeedScan;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds one page of purchases. A filter with a text reads the index, and any other walks the feed,
 * in short steps. If half the request's time goes by first, the page ends early with a cursor to go
 * on from.
 */
public final class PurchaseListing {
  private static final Script READ = Script.load("purchase/read");
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,15})-(\\d{1,15})");
  private static final int MOST_PER_READ = 500;
  private static final int MOST_BYTES = 2 << 20;
  // A line with a short SKU takes fifteen times its stored size as objects, and again as JSON.
  private static final int MOST_LINES = 10_000;

  /** A purchase that the feed names, and whose record has yet to be read. */
  private record Candidate(long seq, Block.OfPurchase event) {}

  private final StoreContext context;
  private final Command.ListPurchases list;
  private final Deadline deadline;
  private final Steps steps;
  private final long saleCreatedAt;
  private final FeedScan scan;
  private final PurchaseMatcher matcher;
  private final Promise<Outcome<Page<Purchase>>> result = Promise.promise();
  private final Deque<Candidate> candidates = new ArrayDeque<>();
  private final List<Purchase> found = new ArrayList<>();
  private int bytes;
  private int lines;

  private PurchaseListing(
      StoreContext context,
      Command.ListPurchases list,
      Deadline deadline,
      Steps steps,
      FeedPage end,
      long after) {
    this.context = context;
    this.list = list;
    this.deadline = deadline;
    this.steps = steps;
    saleCreatedAt = end.saleCreatedAt().toEpochMilli();
    matcher = new PurchaseMatcher(list.sale(), list.filter());
    scan =
        new FeedScan(
            context, list.sale(), end.saleCreatedAt(), matcher.term(), after, end.latestSeq());
  }

  public static Future<Outcome<Page<Purchase>>> run(
      StoreContext context, Command.ListPurchases list, Deadline deadline, Steps steps) {
    Matcher cursor = CURSOR.matcher(requireNonNullElse(list.cursor(), "0-0"));
    if (!cursor.matches()) {
      throw badCursor();
    }
    Instant createdAt =
        list.cursor() == null ? null : Instant.ofEpochMilli(Long.parseLong(cursor.group(1)));
    return Refusals.then(
        new FeedReader(context).end(list.sale(), createdAt, deadline),
        end -> {
          PurchaseListing listing =
              new PurchaseListing(
                  context, list, deadline, steps, end, Long.parseLong(cursor.group(2)));
          listing.walk();
          return listing.result.future();
        });
  }

  static String cursor(long saleCreatedAt, long seq) {
    return saleCreatedAt + "-" + seq;
  }

  static InvalidInputException badCursor() {
    return new InvalidInputException("cursor", "must be the next of an earlier page");
  }

  static boolean isHalfGone(Deadline deadline) {
    return deadline.elapsedMillis() > deadline.remainingMillis();
  }

  /** Whether these purchases are as much as one page should hold in memory. */
  static boolean fillAPage(List<Purchase> purchases) {
    return purchases.stream().mapToInt(PurchaseListing::linesOf).sum() >= MOST_LINES;
  }

  private static int linesOf(Purchase purchase) {
    return purchase.cart().lines().size();
  }

  private void walk() {
    if (scan.isDone() || candidates.size() >= wanted()) {
      read(deadline);
      return;
    }
    scan.step(this::visit, deadline).onComplete(stepped -> walkOn(), result::fail);
  }

  // Waiting for a turn can use up the request's time, so the page's last call gets its own.
  private void walkOn() {
    steps
        .next()
        .onComplete(
            next -> {
              if (isHalfGone(deadline)) {
                read(next);
              } else {
                walk();
              }
            },
            result::fail);
  }

  private void visit(long seq, Block.OfPurchase event) {
    if (matcher.mayPick(event)) {
      candidates.add(new Candidate(seq, event));
    }
  }

  // One more than the page needs shows whether there is a next.
  private int wanted() {
    return list.filter().equals(PurchaseFilter.NONE)
        ? Math.min(MOST_PER_READ, list.limit() - found.size() + 1)
        : MOST_PER_READ;
  }

  // Even with no candidate, since it tells whether the feed that was walked is still this sale's.
  private void read(Deadline within) {
    Status status = list.filter().status();
    List<Candidate> some = candidates.stream().limit(wanted()).toList();
    Consumer<Request> arguments =
        request -> {
          request.arg(status == null ? 0 : StoredRecord.encode(status));
          some.forEach(candidate -> request.arg(candidate.event().id()));
        };
    context
        .calls()
        .runWithSetup(READ, list.sale(), Durability.DURABLE, setup -> arguments, within)
        .map(outcome -> outcome.flatMap(this::take))
        .onComplete(
            outcome -> {
              if (outcome.match(Optional::isEmpty, refusal -> false)) {
                walkOn();
              } else {
                result.complete(outcome.map(Optional::orElseThrow));
              }
            },
            result::fail);
  }

  private Outcome<Optional<Page<Purchase>>> take(SaleCalls.Reply reply) {
    return reply.setup().createdAt().toEpochMilli() == saleCreatedAt
        ? reply.orRefusal(records -> take(records, reply.setup().catalogue()))
        : Outcome.refused(Refusal.SALE_REPLACED);
  }

  /** Takes in some records, and answers the page if that completes it. */
  private Optional<Page<Purchase>> take(Response reply, Catalogue catalogue) {
    for (int i = 3; i < reply.size(); i++) {
      Block.OfPurchase event = candidates.element().event();
      byte[] stored = reply.get(i).toBytes();
      StoredRecord record =
          stored.length == 0 ? null : StoredRecord.decode(event.id(), stored, catalogue);
      if (record != null && matcher.picks(event, record)) {
        if (found.size() == list.limit() || bytes >= MOST_BYTES || lines >= MOST_LINES) {
          return pageSoFar();
        }
        Purchase purchase = record.purchase(list.sale(), catalogue);
        found.add(purchase);
        lines += linesOf(purchase);
        bytes +=
            stored.length
                + purchase.cart().lines().stream().mapToInt(line -> line.sku().length()).sum();
      }
      candidates.remove();
    }
    if (candidates.isEmpty() && scan.isDone()) {
      return Optional.of(new Page<>(found, null));
    }
    return isHalfGone(deadline) ? pageSoFar() : Optional.empty();
  }

  private Optional<Page<Purchase>> pageSoFar() {
    long seq = candidates.isEmpty() ? scan.position() : candidates.element().seq() - 1;
    return Optional.of(new Page<>(found, cursor(saleCreatedAt, seq)));
  }
}
