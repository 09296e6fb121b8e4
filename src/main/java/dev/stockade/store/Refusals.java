package dev.stockade.store;

import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Refusal.Code;
import dev.stockade.store.format.Unpacker;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a script's refusals: arrays of a code and its facts. */
public final class Refusals {
  private static final Map<String, Code> CODES =
      Stream.of(Code.values()).collect(Collectors.toMap(Code::word, code -> code));

  private Refusals() {}

  /** Reads a reply that is either marked as a success or is a refusal of the whole call. */
  public static <R> Outcome<R> orElse(Response reply, Function<Response, R> read) {
    String mark = reply.get(0).toString();
    return mark.equals("ok") || mark.equals("created")
        ? Outcome.done(read.apply(reply))
        : Outcome.refused(read(reply));
  }

  /** Goes on from a result, and passes a refusal through. */
  public static <A, B> Future<Outcome<B>> then(
      Future<Outcome<A>> first, Function<A, Future<Outcome<B>>> next) {
    return first.compose(
        outcome ->
            outcome.match(next, refusal -> Future.succeededFuture(Outcome.refused(refusal))));
  }

  public static Refusal read(Response reply) {
    String word = reply.get(0).toString();
    Code code = CODES.get(word);
    if (code != null) {
      return read(code, reply);
    }
    return switch (word) {
      case "newer-format" -> Refusal.NEWER_FORMAT;
      case "redis-full" ->
          new Refusal(Code.UNAVAILABLE, "Redis is out of memory, so no new purchase is taken.");
      default -> throw unexpected(word);
    };
  }

  private static Refusal read(Code code, Response reply) {
    return switch (code) {
      case SOLD_OUT -> new Refusal(code, "Too few units are left.", shortage(reply));
      case ALL_HELD ->
          new Refusal(code, "Other buyers hold the units, which may come back.", shortage(reply));
      case INSUFFICIENT_STOCK ->
          new Refusal(code, "Only available units can be taken out of stock.", shortage(reply));
      case LIMIT_EXCEEDED -> limitExceeded(reply);
      case SALE_NOT_FOUND -> new Refusal(code, "There is no such sale.");
      case SALE_CLOSED -> new Refusal(code, "The sale has closed.");
      case SALE_PAUSED -> new Refusal(code, "The sale is paused.");
      case SALE_NOT_OPEN ->
          new Refusal(
              code,
              "The sale has not opened yet.",
              new Refusal.Opening(time(reply.get(1)), time(reply.get(2))));
      case SALE_EXISTS ->
          new Refusal(
              code,
              "The sale exists, and was created from another definition. Use PATCH or a stock change.");
      case SALE_IN_USE ->
          new Refusal(
              code,
              reply.size() > 1
                  ? "The sale has purchases and "
                      + reply.get(1)
                      + ". To delete it anyway, add ?force=true."
                  : "Purchases wait in the queue, so it cannot be removed.");
      case SALE_REPLACED -> Refusal.SALE_REPLACED;
      case UNKNOWN_SKU ->
          new Refusal(
              code,
              "The sale has no item with the SKU " + reply.get(1) + ".",
              new Refusal.UnknownSku(
                  reply.get(1).toString(), null, reply.get(2) + "-" + reply.get(3)));
      case ITEM_EXISTS -> about(reply, code, "The sale already has an item with the SKU ");
      case REFUND_EXCEEDED ->
          about(reply, code, "The purchase has fewer units than that left to refund of ");
      case BUYER_REQUIRED ->
          new Refusal(
              code,
              reply.size() > 1
                  ? "A purchase must name its buyer to wait."
                  : "A limit per buyer applies, so the purchase must name its buyer.");
      case NO_QUEUE -> new Refusal(code, "The sale has no queue to wait in.");
      case OTHERS_WAITING ->
          new Refusal(code, "Others are waiting for their turn, and come first.");
      case ALREADY_WAITING -> new Refusal(code, "This buyer already waits in this sale.");
      case PURCHASE_NOT_FOUND -> Refusal.PURCHASE_NOT_FOUND;
      case WRONG_TOKEN -> new Refusal(code, "That is not this purchase's token.");
      case IDEMPOTENCY_KEY_REUSED -> Refusal.KEY_REUSED;
      case INVALID_REQUEST -> new Refusal(code, reply.get(1).toString());
      // These are made from a record, or are no script's to give.
      case PURCHASE_WAITING,
          PURCHASE_HELD,
          PURCHASE_CONFIRMED,
          PURCHASE_CANCELLED,
          PURCHASE_EXPIRED,
          PURCHASE_REFUNDED,
          REFUND_OUTDATED,
          TICKET_NOT_FOUND,
          UNAVAILABLE ->
          throw unexpected(code.word());
    };
  }

  public static Instant time(Response millis) {
    return Instant.ofEpochMilli(millis.toLong());
  }

  private static IllegalStateException unexpected(String word) {
    return new IllegalStateException("A script answered the unknown code " + word);
  }

  private static Refusal about(Response reply, Code code, String lead) {
    String sku = reply.get(1).toString();
    return new Refusal(code, lead + sku + ".", new Refusal.Sku(sku));
  }

  private static Refusal limitExceeded(Response reply) {
    long limit = reply.get(1).toLong();
    String sku = reply.get(2).toString();
    Long identity = reply.size() > 3 ? reply.get(3).toLong() : null;
    return new Refusal(
        Code.LIMIT_EXCEEDED,
        (identity == null ? "A buyer" : "Those who share identities[" + identity + "]")
            + " may have at most "
            + limit
            + (sku.isEmpty() ? " in this sale." : " of " + sku + "."),
        new Refusal.Limit(limit, sku.isEmpty() ? null : sku, identity));
  }

  private static Refusal.Shortage shortage(Response reply) {
    Unpacker in = new Unpacker(reply.get(1).toBytes());
    List<Refusal.ShortLine> lines = new ArrayList<>(1);
    while (in.hasMore()) {
      lines.add(new Refusal.ShortLine(in.text(), in.count(), in.count(), in.count()));
    }
    return new Refusal.Shortage(
        lines, Duration.ofMillis(reply.size() > 2 ? reply.get(2).toLong() : 0));
  }
}
