package dev.stockade.store;

import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Refusal.Code;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads a script's refusals: arrays of a code and its facts. */
final class Refusals {
  private Refusals() {}

  /** Reads a reply that is either marked as a success or is a refusal of the whole call. */
  static <R> Outcome<R> orElse(Response reply, Function<Response, R> read) {
    String mark = reply.get(0).toString();
    return mark.equals("ok") || mark.equals("created")
        ? Outcome.done(read.apply(reply))
        : Outcome.refused(read(reply));
  }

  static Refusal read(Response reply) {
    String code = reply.get(0).toString();
    return switch (code) {
      case "sold-out" -> new Refusal(Code.SOLD_OUT, "Too few units are left.", shortage(reply));
      case "all-held" ->
          new Refusal(
              Code.ALL_HELD, "Other buyers hold the units, which may come back.", shortage(reply));
      case "limit-exceeded" -> limitExceeded(reply);
      case "sale-not-found" -> new Refusal(Code.SALE_NOT_FOUND, "There is no such sale.");
      case "sale-closed" -> new Refusal(Code.SALE_CLOSED, "The sale has closed.");
      case "sale-paused" -> new Refusal(Code.SALE_PAUSED, "The sale is paused.");
      case "sale-not-open" ->
          new Refusal(
              Code.SALE_NOT_OPEN,
              "The sale has not opened yet.",
              new Refusal.Opening(time(reply.get(1)), time(reply.get(2))));
      case "unknown-sku" -> about(reply, Code.UNKNOWN_SKU, "The sale has no item with the SKU ");
      case "buyer-required" ->
          new Refusal(
              Code.BUYER_REQUIRED,
              "A limit per buyer applies, so the purchase must name its buyer.");
      case "purchase-not-found" -> Refusal.PURCHASE_NOT_FOUND;
      case "wrong-token" -> new Refusal(Code.WRONG_TOKEN, "That is not this purchase's token.");
      case "refund-exceeded" ->
          about(
              reply,
              Code.REFUND_EXCEEDED,
              "The purchase has fewer units than that left to refund of ");
      case "idempotency-key-reused" -> Refusal.KEY_REUSED;
      case "insufficient-stock" ->
          new Refusal(
              Code.INSUFFICIENT_STOCK,
              "Only available units can be taken out of stock.",
              shortage(reply));
      case "sale-exists" ->
          new Refusal(
              Code.SALE_EXISTS,
              "The sale exists, and was created from another definition. Use PATCH or a stock change.");
      case "sale-in-use" ->
          new Refusal(
              Code.SALE_IN_USE,
              "The sale has purchases and "
                  + reply.get(1)
                  + ". To delete it anyway, add ?force=true.");
      case "sale-replaced" ->
          new Refusal(Code.SALE_REPLACED, "The sale has been deleted and created again.");
      case "invalid-request" -> new Refusal(Code.INVALID_REQUEST, reply.get(1).toString());
      case "redis-full" ->
          new Refusal(Code.UNAVAILABLE, "Redis is out of memory, so no new purchase is taken.");
      case "newer-format" ->
          new Refusal(
              Code.UNAVAILABLE, "A newer Stockade stored this sale: upgrade this instance.");
      default -> throw new IllegalStateException("A script answered the unknown code " + code);
    };
  }

  static Instant time(Response millis) {
    return Instant.ofEpochMilli(millis.toLong());
  }

  private static Refusal about(Response reply, Code code, String lead) {
    String sku = reply.get(1).toString();
    return new Refusal(code, lead + sku + ".", new Refusal.Sku(sku));
  }

  private static Refusal limitExceeded(Response reply) {
    long limit = reply.get(1).toLong();
    String sku = reply.size() > 2 ? reply.get(2).toString() : null;
    String scope = sku == null ? " in this sale." : " of " + sku + ".";
    return new Refusal(
        Code.LIMIT_EXCEEDED,
        "A buyer may have at most " + limit + scope,
        new Refusal.Limit(limit, sku));
  }

  private static Refusal.Shortage shortage(Response reply) {
    Unpacker in = new Unpacker(reply.get(1).toBytes());
    List<Refusal.ShortLine> lines = new ArrayList<>(1);
    while (in.hasMore()) {
      lines.add(new Refusal.ShortLine(in.text(), in.number(6), in.number(6), in.number(6)));
    }
    return new Refusal.Shortage(lines);
  }
}
