package dev.stockade.sink;

import dev.stockade.inventory.Event;
import dev.stockade.json.EventJson;
import dev.stockade.json.JsonOutput;
import dev.stockade.sink.TableWriter.Column;
import dev.stockade.store.feed.Bookmark;
import io.vertx.core.buffer.Buffer;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What events add to {@code events}, and do to {@code sales.rules}, which is cut from one. */
final class EventRows {
  private static final TableWriter<Event> EVENTS =
      new TableWriter<>(
          "stockade.events",
          "seq",
          List.of(
              new Column<>("seq", Event::seq),
              new Column<>("at", Event::at),
              new Column<>("type", event -> event.kind().word()),
              new Column<>(
                  "purchase",
                  event -> event instanceof Event.OfPurchase of ? of.purchase().id() : null),
              new Column<>("actor", Event::actor),
              new Column<>("reason", EventRows::reason),
              new Column<>("event", EventRows::json)));

  private static final String SET_RULES =
      "UPDATE stockade.sales SET rules = (?::jsonb->'sale') - 'items' WHERE id = ? AND created_at = ?";

  private EventRows() {}

  static void write(Session session, Bookmark sale, List<Event> page) throws SQLException {
    EVENTS.insert(session, sale, page);
    Event withRules = lastWithRules(page);
    if (withRules != null) {
      session.update(SET_RULES, json(withRules).toString(), sale.sale(), sale.saleCreatedAt());
    }
  }

  static @Nullable Event lastWithRules(List<Event> page) {
    return page.stream()
        .filter(event -> event instanceof Event.SaleCreated || event instanceof Event.SaleChanged)
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  private static Buffer json(Event event) {
    return JsonOutput.object(out -> EventJson.write(out, event));
  }

  private static @Nullable String reason(Event event) {
    if (event instanceof Event.OfPurchase ofPurchase) {
      return ofPurchase.reason();
    }
    return event instanceof Event.StockChanged changed ? changed.reason() : null;
  }
}
