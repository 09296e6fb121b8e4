package dev.stockade.store;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.PurchaseFilter;
import dev.stockade.redis.Script;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds one page of purchases by walking the feed in short steps, so that Redis keeps no index. If
 * half the request's time goes by first, the page ends early with a cursor to go on from.
 */
final class PurchaseListing {
  private static final Script STEP = Script.load("list-purchases");
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,15})-(\\d{1,15})");
  private static final int MOST_PER_STEP = 250;
  private static final int MOST_BYTES = 2 << 20;
  private static final int FIRST_PURCHASE = 4;

  private final StoreContext context;
  private final Command.ListPurchases list;
  private final Deadline deadline;
  private final Promise<Outcome<Page<Purchase>>> result = Promise.promise();
  private final List<Purchase> found = new ArrayList<>();
  private String saleCreatedAt = "";
  private long walked;
  private int bytes;

  PurchaseListing(StoreContext context, Command.ListPurchases list, Deadline deadline) {
    this.context = context;
    this.list = list;
    this.deadline = deadline;
  }

  Future<Outcome<Page<Purchase>>> run() {
    if (list.cursor() != null) {
      Matcher cursor = CURSOR.matcher(list.cursor());
      if (!cursor.matches()) {
        throw new InvalidInputException("cursor", "must be the next of an earlier page");
      }
      saleCreatedAt = cursor.group(1);
      walked = Long.parseLong(cursor.group(2));
    }
    step();
    return result.future();
  }

  private void step() {
    context
        .redis()
        .durably(context.call(STEP, list.sale(), this::writeArguments), deadline)
        .map(reply -> Refusals.orElse(reply, this::take))
        .onFailure(result::fail)
        .onSuccess(
            outcome -> {
              if (outcome.match(Optional::isEmpty, refusal -> false)) {
                step();
              } else {
                result.complete(outcome.map(Optional::orElseThrow));
              }
            });
  }

  private void writeArguments(Request request) {
    PurchaseFilter filter = list.filter();
    // The script passes over events that lack this text. The exact comparison happens here.
    String needle =
        Stream.of(filter.paymentReference(), filter.reference(), filter.buyer())
            .filter(Objects::nonNull)
            .findFirst()
            .map(text -> text + "\0")
            .orElse("");
    int wanted =
        filter.status() == null && needle.isEmpty()
            ? list.limit() - found.size() + 1
            : MOST_PER_STEP;
    request.arg(saleCreatedAt).arg(walked).arg(Math.min(wanted, MOST_PER_STEP));
    request.arg(filter.status() == null ? 0 : Format.encode(filter.status()));
    request.arg(needle).arg(filter.paymentReference() == null ? 0 : 1);
  }

  /** Takes in one step, and answers the page if that completes it. */
  private Optional<Page<Purchase>> take(Response reply) {
    saleCreatedAt = reply.get(1).toString();
    for (int i = FIRST_PURCHASE; i < reply.size(); i += 3) {
      byte[] record = reply.get(i + 2).toBytes();
      Purchase purchase =
          Format.receipt(list.sale(), reply.get(i + 1).toString(), record).purchase();
      if (list.filter().matches(purchase)) {
        if (found.size() == list.limit() || bytes >= MOST_BYTES) {
          return pageUpTo(reply.get(i).toLong() - 1);
        }
        found.add(purchase);
        bytes += record.length;
      }
    }
    walked = reply.get(2).toLong();
    if (walked >= reply.get(3).toLong()) {
      return Optional.of(new Page<>(found, null));
    }
    return deadline.elapsedMillis() > deadline.remainingMillis()
        ? pageUpTo(walked)
        : Optional.empty();
  }

  private Optional<Page<Purchase>> pageUpTo(long seq) {
    return Optional.of(new Page<>(found, saleCreatedAt + "-" + seq));
  }
}
