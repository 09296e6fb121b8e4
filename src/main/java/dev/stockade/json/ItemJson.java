package dev.stockade.json;

import dev.stockade.inventory.ItemChange;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.Limits;
import java.util.List;

/** An item's name and flags, in a request or an answer. */
public final class ItemJson {
  public static final List<String> TRAITS = List.of("name", "paused", "capacityOnly");

  private ItemJson() {}

  public static ItemTraits readTraits(Fields item) {
    return new ItemTraits(
        item.has("name")
            ? item.text("name", (path, text) -> Limits.text(path, text, Limits.NAME_LENGTH))
            : null,
        item.isTrue("paused"),
        item.isTrue("capacityOnly"));
  }

  public static void write(JsonOutput out, ItemTraits traits) {
    out.text("name", traits.name())
        .flag("paused", traits.paused())
        .flag("capacityOnly", traits.capacityOnly());
  }

  /** For an event, which can have 10,000 items: only what is set. */
  static void writeIfSet(JsonOutput out, ItemTraits traits) {
    if (traits.name() != null) {
      out.text("name", traits.name());
    }
    if (traits.paused()) {
      out.flag("paused", true);
    }
    if (traits.capacityOnly()) {
      out.flag("capacityOnly", true);
    }
  }

  /** Only the fields that the change named. */
  static void write(JsonOutput out, ItemChange change) {
    out.text("sku", change.sku());
    ItemTraits traits = change.traits();
    for (ItemChange.Field field : change.named()) {
      switch (field) {
        case LIMIT_PER_BUYER -> out.optionalNumber(field.word(), change.limitPerBuyer());
        case NAME -> out.text(field.word(), traits.name());
        case PAUSED -> out.flag(field.word(), traits.paused());
        case CAPACITY_ONLY -> out.flag(field.word(), traits.capacityOnly());
      }
    }
  }
}
