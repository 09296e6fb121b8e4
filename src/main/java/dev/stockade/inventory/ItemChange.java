package dev.stockade.inventory;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** New values for the {@code named} fields of one item. A null limit or name removes it. */
public record ItemChange(
    String sku, Set<Field> named, @Nullable Long limitPerBuyer, ItemTraits traits) {
  public enum Field {
    LIMIT_PER_BUYER("limitPerBuyer"),
    NAME("name"),
    PAUSED("paused"),
    CAPACITY_ONLY("capacityOnly");

    private final String word;

    Field(String word) {
      this.word = word;
    }

    /** Its name in the contract. */
    public String word() {
      return word;
    }
  }

  public @Nullable Long limitAfter(@Nullable Long before) {
    return named.contains(Field.LIMIT_PER_BUYER) ? limitPerBuyer : before;
  }

  public ItemTraits traitsAfter(ItemTraits before) {
    return new ItemTraits(
        (named.contains(Field.NAME) ? traits : before).name(),
        (named.contains(Field.PAUSED) ? traits : before).paused(),
        (named.contains(Field.CAPACITY_ONLY) ? traits : before).capacityOnly());
  }
}
