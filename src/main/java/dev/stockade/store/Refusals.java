package dev.stockade.store;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Refusal.Code;
import dev.stockade.store.format.Catalogue;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a script's refusals: arrays of a code and its facts. */
public final class Refusals {
  private static final Map<String, Code> CODES =
      Stream.of(Code.values()).collect(Collectors.toMap(Code::word, code -> code));

  private Refusals() {}

  public static boolean isSuccess(Response reply) {
    return reply.get(0).toString().equals("ok");
  }

  /** Reads a reply that is either a success, or a refusal of the whole call that names no item. */
  public static <R> Outcome<R> orElse(Response reply, Function<Response, R> read) {
    return isSuccess(reply)
        ? Outcome.done(read.apply(reply))
        : Outcome.refused(read(reply, Catalogue.EMPTY));
  }

  /** Goes on from a result, and passes a refusal through. */
  public static <A, B> Future<Outcome<B>> then(
      Future<Outcome<A>> first, Function<A, Future<Outcome<B>>> next) {
    return first.compose(
        outcome ->
            outcome.match(next, refusal -> Future.succeededFuture(Outcome.refused(refusal))));
  }

  /** For a refusal of a request about a purchase, which had these carts and identities. */
  public static Refusal read(
      Response reply, Catalogue catalogue, List<Cart> carts, List<String> identities) {
    return switch (reply.get(0).toString()) {
      case "unknown-sku" -> unknownSku(requireNonNull(firstUnknown(carts, catalogue)), catalogue);
      case "limit-exceeded" -> limitExceeded(reply, catalogue, identities);
      case "refund-exceeded" ->
          about(
              Code.REFUND_EXCEEDED,
              "The purchase has fewer units than that left to refund of ",
              reply.get(1).toLong() > 0
                  ? catalogue.at(reply.get(1).toLong()).sku()
                  : carts.get(0).lines().stream()
                      .map(Cart.Line::sku)
                      .filter(sku -> catalogue.find(sku) == null)
                      .findFirst()
                      .orElseThrow());
      default -> read(reply, catalogue);
    };
  }

  public static Refusal read(Response reply, Catalogue catalogue) {
    String word = reply.get(0).toString();
    Code code = CODES.get(word);
    if (code != null) {
      return read(code, reply, catalogue);
    }
    return switch (word) {
      case "newer-format" -> Refusal.NEWER_FORMAT;
      case "older-format" ->
          new Refusal(Code.UNAVAILABLE, "The sale is being upgraded to this release's format.");
      case "redis-full" ->
          new Refusal(Code.UNAVAILABLE, "Redis is out of memory, so no new purchase is taken.");
      case "too-much-stock" ->
          new Refusal(
              Code.INVALID_REQUEST,
              "delta would take the stock of "
                  + catalogue.at(reply.get(1).toLong()).sku()
                  + " above "
                  + Limits.STOCK);
      default -> throw unexpected(word);
    };
  }

  /** The first SKU that no cart may name, or null if there is none. */
  public static @Nullable String firstUnknown(List<Cart> carts, Catalogue catalogue) {
    for (Cart cart : carts) {
      for (Cart.Line line : cart.lines()) {
        Catalogue.Entry item = catalogue.find(line.sku());
        if (item == null || item.traits().capacityOnly()) {
          return line.sku();
        }
      }
    }
    return null;
  }

  public static Refusal unknownSku(String sku, Catalogue catalogue) {
    if (catalogue.find(sku) != null) {
      return new Refusal(
          Code.UNKNOWN_SKU,
          "The item " + sku + " exists only to be used by other items, so no cart can name it.",
          new Refusal.UnknownSku(sku, null));
    }
    String near = catalogue.nearMatch(sku);
    return new Refusal(
        Code.UNKNOWN_SKU,
        "The sale has no item with the SKU "
            + sku
            + "."
            + (near == null
                ? ""
                : " It has \""
                    + near
                    + "\", which differs only in case, white space or Unicode form."),
        new Refusal.UnknownSku(sku, near));
  }

  public static Refusal itemExists(String sku) {
    return about(Code.ITEM_EXISTS, "The sale already has an item with the SKU ", sku);
  }

  private static Refusal read(Code code, Response reply, Catalogue catalogue) {
    return switch (code) {
      case SOLD_OUT -> new Refusal(code, "Too few units are left.", shortage(reply, catalogue));
      case ALL_HELD ->
          new Refusal(
              code,
              "Other buyers hold the units, which may come back.",
              shortage(reply, catalogue));
      case INSUFFICIENT_STOCK ->
          new Refusal(
              code, "Only available units can be taken out of stock.", shortage(reply, catalogue));
      case ITEM_PAUSED ->
          about(
              code,
              "The shop has paused the item ",
              requireNonNull(catalogue.pausedFor(catalogue.at(reply.get(1).toLong()))).sku());
      case BUYER_BLOCKED ->
          new Refusal(code, "The buyer, or one of the identities, is blocked in this sale.");
      case QUEUE_CLOSED ->
          new Refusal(
              code, "The purchase would have to wait, and the queue takes nobody any more.");
      case TOO_MANY_PURCHASES ->
          new Refusal(code, "This buyer has joined this sale too many times.");
      case PURCHASE_ERASED ->
          new Refusal(code, "The purchase has been erased, so it cannot take units.");
      case FORBIDDEN ->
          new Refusal(code, "An exchange for more units needs the token or an admin key.");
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
      // These are made from a record or from the request, or are no script's to give.
      case UNKNOWN_SKU,
          LIMIT_EXCEEDED,
          REFUND_EXCEEDED,
          ITEM_EXISTS,
          PURCHASE_WAITING,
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

  private static Refusal about(Code code, String lead, String sku) {
    return new Refusal(code, lead + sku + ".", new Refusal.Sku(sku));
  }

  private static Refusal limitExceeded(Response reply, Catalogue catalogue, List<String> sent) {
    long limit = reply.get(1).toLong();
    String sku = reply.get(2).toLong() == 0 ? null : catalogue.at(reply.get(2).toLong()).sku();
    // An identity is numbered as the request sent it, or else as the purchase has it.
    long index = sent.indexOf(Base64.getUrlEncoder().encodeToString(reply.get(4).toBytes()));
    index = index >= 0 ? index : reply.get(3).toLong() - 2;
    Long identity = index < 0 ? null : index;
    return new Refusal(
        Code.LIMIT_EXCEEDED,
        (identity == null ? "A buyer" : "Those who share identities[" + identity + "]")
            + " may have at most "
            + limit
            + (sku == null ? " in this sale." : " of " + sku + "."),
        new Refusal.Limit(limit, sku, identity));
  }

  private static Refusal.Shortage shortage(Response reply, Catalogue catalogue) {
    List<Refusal.ShortLine> lines = new ArrayList<>(1);
    for (int i = 2; i < reply.size(); i += 4) {
      lines.add(
          new Refusal.ShortLine(
              catalogue.at(reply.get(i).toLong()).sku(),
              reply.get(i + 1).toLong(),
              reply.get(i + 2).toLong(),
              reply.get(i + 3).toLong()));
    }
    return new Refusal.Shortage(lines, Duration.ofMillis(reply.get(1).toLong()));
  }
}
