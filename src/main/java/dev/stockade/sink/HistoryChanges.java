package dev.stockade.sink;

import static dev.stockade.sink.Sql.numbers;
import static dev.stockade.sink.Sql.texts;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Movement;
import dev.stockade.inventory.StockChange;
import dev.stockade.json.EventJson;
import dev.stockade.json.JsonOutput;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a page of events adds to the tables {@code events} and {@code items}, and to the rules. */
final class HistoryChanges {
  private static final class ItemChange {
    Movement movement;
    boolean setsLimit;
    @Nullable Long limit;
    @Nullable String uses;

    ItemChange(String sku) {
      movement = new Movement(sku, Counts.ZERO, 0);
    }

    void setLimit(@Nullable Long perBuyer) {
      setsLimit = true;
      limit = perBuyer;
    }

    void create(@Nullable Long limitPerBuyer, Cart used) {
      setLimit(limitPerBuyer);
      List<JsonObject> lines =
          used.lines().stream()
              .map(line -> JsonObject.of("sku", line.sku(), "quantity", line.quantity()))
              .toList();
      uses = new JsonArray(lines).encode();
    }
  }

  private final List<String> events = new ArrayList<>();
  private final Map<String, ItemChange> items = new TreeMap<>();
  private @Nullable String lastWithRules;

  HistoryChanges(List<Event> page) {
    page.forEach(this::apply);
  }

  /** The change to the sale's totals. */
  Counts totals() {
    return items.values().stream()
        .map(item -> item.movement.counts())
        .reduce(Counts.ZERO, Counts::plus);
  }

  /** The parameters of sql/apply-history.sql that follow the sale. */
  Tuple appendTo(Tuple parameters) {
    Collection<ItemChange> rows = items.values();
    return parameters
        .addArrayOfString(events.toArray(String[]::new))
        .addString(lastWithRules)
        .addArrayOfString(texts(rows, item -> item.movement.sku()))
        .addArrayOfLong(numbers(rows, item -> item.movement.counts().available()))
        .addArrayOfLong(numbers(rows, item -> item.movement.counts().held()))
        .addArrayOfLong(numbers(rows, item -> item.movement.counts().sold()))
        .addArrayOfLong(numbers(rows, item -> item.movement.wanted()))
        .addArrayOfBoolean(rows.stream().map(item -> item.setsLimit).toArray(Boolean[]::new))
        .addArrayOfLong(numbers(rows, item -> item.limit))
        .addArrayOfString(texts(rows, item -> item.uses));
  }

  private void apply(Event event) {
    String json = JsonOutput.object(out -> EventJson.write(out, event)).toString();
    events.add(json);
    for (Movement movement : event.movements()) {
      ItemChange item = item(movement.sku());
      item.movement = item.movement.plus(movement);
    }
    if (event instanceof Event.SaleCreated created) {
      lastWithRules = json;
      created.items().forEach(item -> item(item.sku()).create(item.limitPerBuyer(), item.uses()));
    } else if (event instanceof Event.SaleChanged changed) {
      lastWithRules = json;
      changed.items().forEach(item -> item(item.sku()).setLimit(item.limitPerBuyer()));
    } else if (event instanceof Event.StockChanged changed) {
      changed.items().stream()
          .filter(StockChange::create)
          .forEach(item -> item(item.sku()).create(item.limitPerBuyer(), item.uses()));
    }
  }

  private ItemChange item(String sku) {
    return items.computeIfAbsent(sku, ItemChange::new);
  }
}
