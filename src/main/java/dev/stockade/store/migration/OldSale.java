package dev.stockade.store.migration;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Counts;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.Rules;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.RulesCodec;
import dev.stockade.store.format.StoredItem;
import dev.stockade.store.format.Unpacker;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The rules and the items of a sale in format 1 or 2. */
final class OldSale {
  /** Rules begin with so many bytes in fixed places, as they still do. */
  static final int FIXED_RULES_LENGTH = 31;

  private record Item(Catalogue.Entry entry, Counts counts) {}

  private final Rules rules;
  private final List<Item> items = new ArrayList<>();
  private final Catalogue catalogue;

  /** Takes the stored rules, and each item's SKU and value in turn. */
  OldSale(byte[] storedRules, Response storedItems) {
    Unpacker in = new Unpacker(storedRules);
    rules = rules(in.bytes(FIXED_RULES_LENGTH), in.rest());
    for (int i = 0; i < storedItems.size(); i += 2) {
      items.add(
          item(storedItems.get(i).toString(), new Unpacker(storedItems.get(i + 1).toBytes())));
    }
    items.sort(Comparator.comparingInt(item -> item.entry().position()));
    catalogue = Catalogue.EMPTY.with(items.stream().map(Item::entry).toList());
  }

  /** The named fields have the rules that format 2 added, and may have others. */
  static Rules rules(byte[] fixedPart, byte[] fields) {
    return RulesCodec.decode(
        new Packer().bytes(fixedPart).bytes(fields).toBytes(),
        OldText.fields(fields).get("commitment"),
        null);
  }

  Rules rules() {
    return rules;
  }

  Catalogue catalogue() {
    return catalogue;
  }

  /**
   * The items in format 3. What is wanted of them is added as waiting purchases take their places.
   */
  byte[] encodeItems() {
    Packer out = new Packer();
    for (Item item : items) {
      StoredItem stored =
          new StoredItem(
              item.entry().position(), item.counts(), 0, 0, item.entry().limitPerBuyer(), false);
      out.counted(1, stored.encode(new Packer()).toBytes());
    }
    return out.toBytes();
  }

  private static Item item(String sku, Unpacker in) {
    Counts counts = new Counts(in.count(), in.count(), in.count());
    Long limit = in.limit();
    int position = (int) in.number(2) + 1;
    Cart uses = OldText.cart(OldText.fields(in.rest()).get("uses"));
    return new Item(new Catalogue.Entry(position, sku, limit, uses, ItemTraits.NONE), counts);
  }
}
