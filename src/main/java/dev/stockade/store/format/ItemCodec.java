package dev.stockade.store.format;

import dev.stockade.inventory.Counts;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.SaleDefinition;
import java.util.Map;

/** An item, as lua/lib/format/item.lua has it. */
public final class ItemCodec {
  /** An item and its place in the sale's order. */
  public record Placed(Sale.Item item, int position) {}

  private ItemCodec() {}

  public static byte[] encode(SaleDefinition.Item item, int position) {
    return new Packer()
        .count(item.stock())
        .count(0)
        .count(0)
        .limit(item.limitPerBuyer())
        .number(2, position)
        .fields(new NamedFields().cart("uses", item.uses()))
        .toBytes();
  }

  /** It leaves {@code obtainable} at 0, since that depends on other items. */
  public static Placed decode(String sku, byte[] bytes) {
    Unpacker in = new Unpacker(bytes);
    Counts counts = new Counts(in.count(), in.count(), in.count());
    Long limit = in.limit();
    int position = (int) in.number(2);
    Map<String, String> fields = in.fields();
    long wanted = Long.parseLong(fields.getOrDefault("wanted", "0"));
    return new Placed(
        new Sale.Item(sku, counts, limit, CartCodec.decode(fields.get("uses")), wanted, 0),
        position);
  }
}
