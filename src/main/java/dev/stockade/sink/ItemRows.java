package dev.stockade.sink;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.ItemChange.Field;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.Movement;
import dev.stockade.inventory.StockChange;
import dev.stockade.store.feed.Bookmark;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What events do to {@code items}: one write for each row. */
final class ItemRows {
  private static final String CHANGE_ITEMS = Session.load("change-items");

  private static final class Change {
    // The columns that were set, by name.
    final JsonObject columns = new JsonObject();
    Movement movement;

    Change(String sku) {
      movement = new Movement(sku, Counts.ZERO, 0);
    }

    void set(Collection<Field> fields, @Nullable Long limitPerBuyer, ItemTraits traits) {
      for (Field field : fields) {
        Object value =
            switch (field) {
              case LIMIT_PER_BUYER -> limitPerBuyer;
              case NAME -> traits.name();
              case PAUSED -> traits.paused();
              case CAPACITY_ONLY -> traits.capacityOnly();
            };
        columns.put(field.name().toLowerCase(Locale.ROOT), value);
      }
    }

    void create(@Nullable Long limitPerBuyer, Cart used, ItemTraits traits) {
      set(List.of(Field.values()), limitPerBuyer, traits);
      columns.put(
          "uses",
          used.lines().stream()
              .map(line -> JsonObject.of("sku", line.sku(), "quantity", line.quantity()))
              .toList());
    }

    JsonObject json() {
      Counts counts = movement.counts();
      return JsonObject.of(
          "sku",
          movement.sku(),
          "columns",
          columns,
          "available",
          counts.available(),
          "held",
          counts.held(),
          "sold",
          counts.sold(),
          "wanted",
          movement.wanted());
    }
  }

  private final Map<String, Change> changes = new TreeMap<>();

  ItemRows add(List<Event> page) {
    page.forEach(this::add);
    return this;
  }

  /** The change to the sale's totals. */
  Counts totals() {
    return changes.values().stream()
        .map(change -> change.movement.counts())
        .reduce(Counts.ZERO, Counts::plus);
  }

  void write(Session session, Bookmark sale) throws SQLException {
    String json = Json.encode(changes.values().stream().map(Change::json).toList());
    session.update(CHANGE_ITEMS, sale.sale(), sale.saleCreatedAt(), json);
  }

  private void add(Event event) {
    for (Movement movement : event.movements()) {
      Change item = item(movement.sku());
      item.movement = item.movement.plus(movement);
    }
    if (event instanceof Event.SaleCreated created) {
      created
          .items()
          .forEach(
              item -> item(item.sku()).create(item.limitPerBuyer(), item.uses(), item.traits()));
    } else if (event instanceof Event.SaleChanged changed) {
      changed
          .items()
          .forEach(item -> item(item.sku()).set(item.named(), item.limitPerBuyer(), item.traits()));
    } else if (event instanceof Event.StockChanged changed) {
      changed.items().stream()
          .filter(StockChange::create)
          .forEach(
              item -> item(item.sku()).create(item.limitPerBuyer(), item.uses(), item.traits()));
    }
  }

  private Change item(String sku) {
    return changes.computeIfAbsent(sku, Change::new);
  }
}
