package dev.stockade.store.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.ItemChange;
import dev.stockade.inventory.Movement;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Refusal;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Setup;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.Block;
import dev.stockade.store.format.Draws;
import dev.stockade.store.format.EventCodec;
import dev.stockade.store.format.StoredRecord;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes events of stored entries, by fetching their purchases' records and reasons. Those have all
 * the personal text, so an event never shows what has been erased by the time that it is read.
 */
final class EventJoin {
  private static final Script FETCH = Script.load("purchase/fetch");
  private static final int MOST_FIELDS = 1_000;
  // As objects, and again as JSON, a line takes many times its stored size.
  static final int MOST_LINES = 10_000;

  /** A stored event and its seq. */
  record Numbered(long seq, Block.Entry entry) {}

  private EventJoin() {}

  /**
   * The events of the first of some entries: at least one, and as many as one call can fetch for.
   */
  static Future<Outcome<List<Event>>> of(
      StoreContext context, Setup setup, List<Numbered> entries, Deadline deadline) {
    Map<String, Integer> fields = new LinkedHashMap<>();
    for (Numbered numbered : entries) {
      if (numbered.entry() instanceof Block.OfPurchase entry && fields.size() < MOST_FIELDS) {
        fields.putIfAbsent(entry.id(), fields.size());
        if (entry.reasonField() != null) {
          fields.putIfAbsent(entry.reasonField(), fields.size());
        }
      }
    }
    if (fields.isEmpty()) {
      return Future.succeededFuture(Outcome.done(join(entries, fields, List.of(), setup, 0)));
    }
    // Durably, since the seed of a draw must not show before it is.
    return context
        .calls()
        .runWithSetup(
            FETCH,
            setup.sale(),
            Durability.DURABLE,
            current -> request -> fields.keySet().forEach(request::arg),
            deadline)
        .map(
            outcome ->
                outcome.flatMap(
                    reply ->
                        reply.setup().createdAt().equals(setup.createdAt())
                            ? reply.orRefusal(
                                values ->
                                    join(
                                        entries,
                                        fields,
                                        values.stream().skip(4).toList(),
                                        reply.setup(),
                                        values.get(3).toInteger()))
                            : Outcome.refused(Refusal.SALE_REPLACED)));
  }

  private static List<Event> join(
      List<Numbered> entries,
      Map<String, Integer> fields,
      List<Response> values,
      Setup setup,
      int revealed) {
    Function<String, byte @Nullable []> fetched =
        field -> {
          int index = fields.getOrDefault(field, Integer.MAX_VALUE);
          return index < values.size() ? values.get(index).toBytes() : null;
        };
    List<Event> events = new ArrayList<>(entries.size());
    Draws draws = setup.draws(revealed);
    int lines = 0;
    for (int i = 0; i < entries.size() && lines < MOST_LINES; i++) {
      long seq = entries.get(i).seq();
      if (entries.get(i).entry() instanceof Block.OfPurchase entry) {
        byte[] record = fetched.apply(entry.id());
        byte[] reason =
            entry.reasonField() == null ? new byte[0] : fetched.apply(entry.reasonField());
        if (record == null || reason == null) {
          break;
        }
        if (record.length == 0) {
          throw new UnavailableException("A failover shortened the feed while it was being read.");
        }
        Event.OfPurchase event =
            EventCodec.decode(
                setup.sale(),
                seq,
                entry,
                StoredRecord.decode(entry.id(), record, setup.catalogue()),
                reason.length == 0 ? null : new String(reason, UTF_8),
                setup.catalogue(),
                draws);
        events.add(event);
        for (Cart.Line line : event.purchase().cart().lines()) {
          lines += weightOf(line.sku());
        }
      } else {
        Event event =
            EventCodec.decode(seq, (Block.OfSale) entries.get(i).entry(), setup.catalogue());
        events.add(event);
        Stream<String> skus =
            event instanceof Event.SaleChanged changed
                ? changed.items().stream().map(ItemChange::sku)
                : event.movements().stream().map(Movement::sku);
        lines += skus.mapToInt(EventJoin::weightOf).sum();
      }
    }
    return events;
  }

  /** A line weighs one, and more if its SKU is long. */
  private static int weightOf(String sku) {
    return 1 + sku.length() / 32;
  }
}
