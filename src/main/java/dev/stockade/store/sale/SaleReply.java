package dev.stockade.store.sale;

import dev.stockade.inventory.Command;
import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Sale;
import dev.stockade.store.Refusals;
import dev.stockade.store.format.ItemCodec;
import dev.stockade.store.format.RulesCodec;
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
                  : create.definition().untouchedItems();
          return new Command.Creation(
              sale(create.sale(), snapshot, items), snapshot.get(0).toString().equals("created"));
        });
  }

  private static Sale sale(String id, Response snapshot, List<Sale.Item> items) {
    Response fields = snapshot.get(4);
    Response waiting = fields.get(5);
    Response drawnAt = fields.get(6);
    return new Sale(
        id,
        Refusals.time(fields.get(0)),
        Refusals.time(snapshot.get(1)),
        snapshot.get(2).toLong(),
        RulesCodec.decode(fields.get(1).toBytes()),
        snapshot.get(3).toInteger(),
        new Counts(fields.get(2).toLong(), fields.get(3).toLong(), fields.get(4).toLong()),
        items,
        waiting == null ? 0 : waiting.toLong(),
        drawnAt == null ? null : new Sale.Draw(Refusals.time(drawnAt), fields.get(7).toString()));
  }

  private static List<Sale.Item> items(Response pairs) {
    return Sale.Item.withObtainable(
        IntStream.range(0, pairs.size() / 2)
            .mapToObj(
                i -> ItemCodec.decode(pairs.get(2 * i).toString(), pairs.get(2 * i + 1).toBytes()))
            .sorted(Comparator.comparingInt(ItemCodec.Placed::position))
            .map(ItemCodec.Placed::item)
            .toList());
  }
}
