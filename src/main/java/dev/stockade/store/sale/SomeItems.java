package dev.stockade.store.sale;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Sale;
import dev.stockade.store.Durability;
import dev.stockade.store.SaleCalls;
import dev.stockade.store.Snapshot;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Packer;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;

/** A sale with those of its items that have one of some SKUs, in the sale's order. */
record SomeItems(Snapshot snapshot, List<Sale.Item> items) {
  static Future<Outcome<SomeItems>> read(
      SaleCalls calls, String sale, List<String> skus, Deadline deadline) {
    return calls
        .runWithSetup(
            SaleCalls.READ,
            sale,
            Durability.IMMEDIATE,
            setup -> {
              byte[] positions = positionsWithUses(skus, setup.catalogue());
              return request -> request.arg(setup.catalogueVersion()).arg(positions);
            },
            deadline)
        .map(
            outcome ->
                outcome.flatMap(
                    reply ->
                        reply.orRefusal(
                            response -> {
                              Snapshot snapshot = Snapshot.read(sale, response, reply.setup());
                              return new SomeItems(
                                  snapshot,
                                  snapshot.itemsOf(entriesOf(skus, reply.setup().catalogue())));
                            })));
  }

  private static List<Catalogue.Entry> entriesOf(List<String> skus, Catalogue catalogue) {
    return skus.stream()
        .filter(sku -> catalogue.find(sku) != null)
        .map(catalogue::get)
        .sorted(Comparator.comparingInt(Catalogue.Entry::position))
        .toList();
  }

  private static byte[] positionsWithUses(List<String> skus, Catalogue catalogue) {
    Cart cart =
        new Cart(
            entriesOf(skus, catalogue).stream()
                .map(entry -> new Cart.Line(entry.sku(), 1))
                .toList());
    Packer out = new Packer();
    CartCodec.takenBy(cart, catalogue)
        .keySet()
        .forEach(sku -> out.number(2, catalogue.get(sku).position()));
    return out.toBytes();
  }
}
