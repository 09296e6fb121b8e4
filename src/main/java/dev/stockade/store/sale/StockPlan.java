package dev.stockade.store.sale;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.StockChange;
import dev.stockade.store.Refusals;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.EventCodec;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.StoredItem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A change of stock, for sale/change-stock.lua. */
final class StockPlan implements SaleChanges.Plan {
  private final Command.ChangeStock change;
  private final Catalogue before;
  private final List<Catalogue.Entry> created = new ArrayList<>();
  private final Catalogue after;

  StockPlan(Command.ChangeStock change, Catalogue before) {
    this.change = change;
    this.before = before;
    for (StockChange item : change.items()) {
      if (item.create() && before.find(item.sku()) == null) {
        int position = before.entries().size() + created.size() + 1;
        created.add(
            new Catalogue.Entry(
                position, item.sku(), item.limitPerBuyer(), item.uses(), item.traits()));
      }
    }
    after = created.isEmpty() ? before : before.with(created);
  }

  @Override
  public Packer fields(Packer out) {
    if (refusalAt(Instant.EPOCH) != null) {
      return out.field("refused", true);
    }
    List<StockChange> applied = new ArrayList<>();
    Packer deltas = new Packer();
    for (StockChange item : change.items()) {
      boolean isNew = before.find(item.sku()) == null;
      if (isNew || item.delta() != 0) {
        applied.add(
            new StockChange(
                item.sku(),
                item.delta(),
                isNew,
                item.limitPerBuyer(),
                item.uses(),
                item.traits(),
                false));
        deltas.number(2, after.get(item.sku()).position()).real((double) item.delta());
      }
    }
    Packer empty = new Packer();
    created.forEach(entry -> StoredItem.untouched(after, entry, 0).encode(empty));
    return SaleChanges.withEntries(out, created, after)
        .field("deltas", deltas.toBytes())
        .field("created", empty.toBytes())
        .field("event", EventCodec.stockChanged(applied, change.reason(), change.actor(), after));
  }

  @Override
  public @Nullable Refusal refusalAt(Instant now) {
    return Stream.concat(
            change.items().stream().map(this::refusalOf), created.stream().map(this::refusalOfUses))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  @Override
  public Catalogue catalogueAfter() {
    return after;
  }

  private @Nullable Refusal refusalOf(StockChange item) {
    Catalogue.Entry old = before.find(item.sku());
    if (old == null) {
      if (!item.create()) {
        return Refusals.unknownSku(item.sku(), before);
      }
      return after.get(item.sku()).position() > Limits.SALE_ITEMS
          ? invalid("items would give the sale more than " + Limits.SALE_ITEMS + " items")
          : null;
    }
    if (item.createOnly()) {
      return Refusals.itemExists(item.sku());
    }
    return item.uses().isEmpty() || item.uses().sorted().equals(old.uses().sorted())
        ? null
        : invalid("uses of " + item.sku() + " was fixed when it was created");
  }

  /** An item may use one that the same request creates, before or after it. */
  private @Nullable Refusal refusalOfUses(Catalogue.Entry item) {
    for (Cart.Line use : item.uses().lines()) {
      Catalogue.Entry used = after.find(use.sku());
      if (used == null) {
        return Refusals.unknownSku(use.sku(), before);
      }
      if (!used.uses().isEmpty()) {
        return invalid(item.sku() + " uses " + use.sku() + ", which uses others itself");
      }
    }
    return null;
  }

  private static Refusal invalid(String cause) {
    return new Refusal(Refusal.Code.INVALID_REQUEST, cause);
  }
}
