package dev.stockade.sink;

import static dev.stockade.sink.Sql.numbers;
import static dev.stockade.sink.Sql.texts;
import static dev.stockade.sink.Sql.times;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Rules;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a page does to its sale's row and purchases, with one row for each however it changed. */
final class PageChanges {
  private record Item(Purchase purchase, Cart.Line line) {}

  // In the order of the index, so that PostgreSQL visits each of its pages once.
  private final Map<String, Event.OfPurchase> latest = new TreeMap<>();
  private final Set<String> withChangedItems = new HashSet<>();
  private final Set<String> withChangedCart = new HashSet<>();
  private @Nullable Rules rules;

  PageChanges(List<Event> events) {
    events.forEach(this::apply);
  }

  /** The parameters of sql/begin-sale.sql that follow the bookmark. */
  Tuple appendBeginning(Tuple parameters, Counts totals) {
    return appendRules(parameters).addLong(totals.stock());
  }

  /** The parameters of sql/apply-page.sql that follow the bookmarks. */
  Tuple appendPage(Tuple parameters, Counts totals) {
    appendRules(parameters);
    parameters.addLong(totals.available()).addLong(totals.held()).addLong(totals.sold());
    return appendItems(appendPurchases(parameters))
        .addArrayOfString(withChangedCart.toArray(String[]::new));
  }

  private void apply(Event event) {
    if (event instanceof Event.OfPurchase changed) {
      String id = changed.purchase().id();
      latest.put(id, changed);
      if (changed.previousCart() != null) {
        withChangedCart.add(id);
      }
      if (changed.previousStatus() == null
          || changed.refund() != null
          || changed.previousCart() != null) {
        withChangedItems.add(id);
      }
    } else if (event instanceof Event.SaleCreated created) {
      rules = created.rules();
    } else if (event instanceof Event.SaleChanged changed) {
      rules = changed.rules();
    }
  }

  private Tuple appendRules(Tuple parameters) {
    if (rules == null) {
      return parameters
          .addBoolean(null)
          .addOffsetDateTime(null)
          .addOffsetDateTime(null)
          .addLong(null)
          .addLong(null)
          .addLong(null);
    }
    return parameters
        .addBoolean(rules.paused())
        .addOffsetDateTime(Sql.time(rules.opensAt()))
        .addOffsetDateTime(Sql.time(rules.closesAt()))
        .addLong(rules.limitPerBuyer())
        .addLong(rules.holdSeconds())
        .addLong(rules.maxHoldSeconds());
  }

  private Tuple appendPurchases(Tuple parameters) {
    List<Purchase> rows = latest.values().stream().map(Event.OfPurchase::purchase).toList();
    return parameters
        .addArrayOfString(texts(rows, Purchase::id))
        .addArrayOfString(texts(rows, purchase -> purchase.status().word()))
        .addArrayOfString(texts(rows, Purchase::buyer))
        .addArrayOfString(texts(rows, Purchase::reference))
        .addArrayOfString(texts(rows, Purchase::paymentReference))
        .addArrayOfOffsetDateTime(times(rows, Purchase::createdAt))
        .addArrayOfOffsetDateTime(times(rows, Purchase::updatedAt))
        .addArrayOfOffsetDateTime(times(rows, Purchase::expiresAt))
        .addArrayOfOffsetDateTime(times(rows, Purchase::confirmedAt))
        .addArrayOfLong(numbers(latest.values(), Event::seq))
        .addArrayOfOffsetDateTime(times(rows, Purchase::heldAt));
  }

  private Tuple appendItems(Tuple parameters) {
    List<Item> rows = new ArrayList<>(latest.size());
    for (Event.OfPurchase event : latest.values()) {
      Purchase purchase = event.purchase();
      if (withChangedItems.contains(purchase.id())) {
        purchase.cart().lines().forEach(line -> rows.add(new Item(purchase, line)));
      }
    }
    return parameters
        .addArrayOfString(texts(rows, item -> item.purchase.id()))
        .addArrayOfString(texts(rows, item -> item.line.sku()))
        .addArrayOfLong(numbers(rows, item -> item.line.quantity()))
        .addArrayOfLong(numbers(rows, item -> item.purchase.refunded().quantityOf(item.line.sku())))
        .addArrayOfLong(
            numbers(rows, item -> item.purchase.restocked().quantityOf(item.line.sku())));
  }
}
