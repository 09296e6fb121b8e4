package dev.stockade.sink;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Purchase;
import dev.stockade.json.JsonOutput;
import dev.stockade.json.PurchaseJson;
import dev.stockade.sink.TableWriter.Column;
import dev.stockade.store.feed.Bookmark;
import io.vertx.core.json.JsonArray;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What events do to {@code purchases} and {@code purchase_items}: one write for each row. */
final class PurchaseRows {
  /** A purchase's last event in the batch, and the seqs of all that it has there. */
  private record Change(Event.OfPurchase last, List<Long> seqs) {
    Purchase purchase() {
      return last.purchase();
    }

    Change then(Change later) {
      return new Change(later.last, Stream.concat(seqs.stream(), later.seqs.stream()).toList());
    }
  }

  private record Item(Purchase purchase, Cart.Line line) {}

  private static final TableWriter<Change> PURCHASES =
      new TableWriter<>(
          "stockade.purchases",
          "id",
          List.of(
              column("id", Purchase::id),
              column("status", purchase -> purchase.status().word()),
              column("buyer", Purchase::buyer),
              column("reference", Purchase::reference),
              column("payment_reference", Purchase::paymentReference),
              column("created_at", Purchase::createdAt),
              column("updated_at", Purchase::updatedAt),
              column("held_at", Purchase::heldAt),
              column("expires_at", Purchase::expiresAt),
              column("confirmed_at", Purchase::confirmedAt),
              column(
                  "cause", purchase -> purchase.cause() == null ? null : purchase.cause().word()),
              column("weight", purchase -> purchase.odds().weight()),
              column("alternatives", PurchaseRows::alternatives),
              column("choice", purchase -> purchase.odds().choice()),
              column("erased", Purchase::erased),
              new Column<>("seq", change -> change.last.seq()),
              new Column<>(
                  "event_seqs", Change::seqs, "stored.event_seqs || excluded.event_seqs")));

  private static final TableWriter<Item> ITEMS =
      new TableWriter<>(
          "stockade.purchase_items",
          "purchase, sku",
          List.of(
              new Column<>("purchase", item -> item.purchase.id()),
              new Column<>("sku", item -> item.line.sku()),
              new Column<>("quantity", item -> item.line.quantity()),
              new Column<>(
                  "refunded", item -> item.purchase.refunded().quantityOf(item.line.sku())),
              new Column<>(
                  "restocked", item -> item.purchase.restocked().quantityOf(item.line.sku()))));

  private static final String DROP_CART =
      "DELETE FROM stockade.purchase_items WHERE sale = ? AND sale_created_at = ? AND purchase = ANY (?)";

  private static final String ERASE =
      "SELECT stockade.erase_purchase(?, ?, id)::text FROM unnest(?::text[]) AS id";

  // In the order of the index, so that PostgreSQL visits each page once.
  private final Map<String, Change> created = new TreeMap<>();
  private final Map<String, Change> changed = new TreeMap<>();
  private final Set<String> withNewCart = new HashSet<>();
  private final Set<String> withChangedItems = new HashSet<>();
  private final Set<String> erased = new HashSet<>();

  void add(List<Event> page) {
    for (Event event : page) {
      if (event instanceof Event.OfPurchase ofPurchase) {
        add(ofPurchase);
      }
    }
  }

  void write(Session session, Bookmark sale) throws SQLException {
    PURCHASES.insert(session, sale, created.values());
    ITEMS.insert(session, sale, itemsOf(created.values().stream()));
    PURCHASES.upsert(session, sale, changed.values());
    if (!withNewCart.isEmpty()) {
      session.update(
          DROP_CART, sale.sale(), sale.saleCreatedAt(), withNewCart.toArray(String[]::new));
    }
    ITEMS.upsert(session, sale, itemsOf(withChangedItems.stream().map(changed::get)));
    if (!erased.isEmpty()) {
      session.query(ERASE, sale.sale(), sale.saleCreatedAt(), erased.toArray(String[]::new));
    }
  }

  private void add(Event.OfPurchase event) {
    String id = event.purchase().id();
    // An older event that was read after the erasure is reason enough. The sale may be deleted
    // before the sink gets to its purchase-erased.
    if (event.purchase().erased()) {
      erased.add(id);
    }
    Change change = new Change(event, List.of(event.seq()));
    if (event.previousStatus() == null || created.containsKey(id)) {
      created.merge(id, change, Change::then);
      return;
    }
    changed.merge(id, change, Change::then);
    if (event.previousCart() != null) {
      withNewCart.add(id);
    }
    if (event.previousCart() != null || event.refund() != null) {
      withChangedItems.add(id);
    }
  }

  private static List<Item> itemsOf(Stream<Change> changes) {
    List<Item> items = new ArrayList<>();
    changes
        .map(Change::purchase)
        .forEach(
            purchase ->
                purchase.cart().lines().forEach(line -> items.add(new Item(purchase, line))));
    return items;
  }

  private static @Nullable JsonArray alternatives(Purchase purchase) {
    return purchase.odds().alternatives().isEmpty()
        ? null
        : JsonOutput.object(out -> PurchaseJson.write(out, purchase))
            .toJsonObject()
            .getJsonArray("alternatives");
  }

  private static Column<Change> column(String name, Function<Purchase, @Nullable Object> value) {
    return new Column<>(name, change -> value.apply(change.purchase()));
  }
}
