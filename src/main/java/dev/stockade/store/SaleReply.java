package dev.stockade.store;

import dev.stockade.inventory.Command;
import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Sale;
import io.vertx.redis.client.Response;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the reply that lua/lib/snapshot.lua makes. */
final class SaleReply {
  private SaleReply() {}

  static Outcome<Sale> read(String id, Response reply) {
    return Refusals.orElse(reply, snapshot -> sale(id, snapshot, items(snapshot.get(5))));
  }

  /** The reply to a creation leaves out the items when they are just as defined. */
  static Outcome<Command.Creation> readCreation(Command.CreateSale create, Response reply) {
    return Refusals.orElse(
        reply,
        snapshot -> {
          List<Sale.Item> items =
              snapshot.get(5).size() > 0
                  ? items(snapshot.get(5))
                  : create.definition().items().stream()
                      .map(
                          item ->
                              new Sale.Item(
                                  item.sku(), new Counts(item.stock(), 0, 0), item.limitPerBuyer()))
                      .toList();
          return new Command.Creation(
              sale(create.sale(), snapshot, items), snapshot.get(0).toString().equals("created"));
        });
  }

  private static Sale sale(String id, Response snapshot, List<Sale.Item> items) {
    Response fields = snapshot.get(4);
    return new Sale(
        id,
        Refusals.time(fields.get(0)),
        Refusals.time(snapshot.get(1)),
        snapshot.get(2).toLong(),
        Format.rules(new Unpacker(fields.get(1).toBytes())),
        snapshot.get(3).toInteger(),
        new Counts(fields.get(2).toLong(), fields.get(3).toLong(), fields.get(4).toLong()),
        items);
  }

  private static List<Sale.Item> items(Response pairs) {
    return IntStream.range(0, pairs.size() / 2)
        .mapToObj(i -> Format.item(pairs.get(2 * i).toString(), pairs.get(2 * i + 1).toBytes()))
        .sorted(Comparator.comparingInt(Format.PlacedItem::position))
        .map(Format.PlacedItem::item)
        .toList();
  }
}
