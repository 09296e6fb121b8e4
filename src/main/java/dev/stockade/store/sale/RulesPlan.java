package dev.stockade.store.sale;

import dev.stockade.inventory.Command;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.ItemChange;
import dev.stockade.inventory.Refusal;
import dev.stockade.inventory.Rules;
import dev.stockade.store.Refusals;
import dev.stockade.store.Setup;
import dev.stockade.store.format.Catalogue;
import dev.stockade.store.format.EventCodec;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.RulesCodec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A change of a sale's rules and of its items' fields, for sale/change.lua. */
final class RulesPlan implements SaleChanges.Plan {
  private static final Instant NEVER = Instant.ofEpochMilli(Long.MAX_VALUE);

  private final Command.ChangeSale change;
  private final Setup setup;
  private final Rules rules;
  private final List<Catalogue.Entry> changedItems = new ArrayList<>();
  private final Catalogue after;

  RulesPlan(Command.ChangeSale change, Setup setup) {
    this.change = change;
    this.setup = setup;
    rules = setup.rules().changed(change.named(), change.rules());
    for (ItemChange item : change.items()) {
      Catalogue.Entry old = setup.catalogue().find(item.sku());
      Catalogue.Entry changed =
          old == null
              ? null
              : new Catalogue.Entry(
                  old.position(),
                  old.sku(),
                  item.limitAfter(old.limitPerBuyer()),
                  old.uses(),
                  item.traitsAfter(old.traits()));
      if (changed != null && !changed.equals(old)) {
        changedItems.add(changed);
      }
    }
    after = changedItems.isEmpty() ? setup.catalogue() : setup.catalogue().with(changedItems);
  }

  @Override
  public Packer fields(Packer out) {
    // Only Redis knows the time, so it is told from when on the change would be allowed.
    Instant allowedFrom =
        Stream.of(Instant.EPOCH, rules.opensAt(), rules.closesAt())
            .filter(Objects::nonNull)
            .sorted()
            .filter(time -> refusalAt(time) == null)
            .findFirst()
            .orElse(NEVER);
    out.field("refusedUntil", allowedFrom.toEpochMilli());
    byte[] encoded = RulesCodec.encode(rules);
    if (allowedFrom.equals(NEVER)
        || (changedItems.isEmpty() && Arrays.equals(encoded, RulesCodec.encode(setup.rules())))) {
      return out;
    }
    out.field("rules", encoded).field("terms", RulesCodec.encodeTerms(rules));
    out.field("event", EventCodec.saleChanged(change.items(), change.actor(), after));
    return SaleChanges.withEntries(out, changedItems, after).field("items", limitsAndPauses());
  }

  @Override
  public @Nullable Refusal refusalAt(Instant now) {
    InvalidInputException contradiction = rules.contradiction(setup.rules(), now);
    if (contradiction != null) {
      return new Refusal(Refusal.Code.INVALID_REQUEST, String.valueOf(contradiction.getMessage()));
    }
    return change.items().stream()
        .map(ItemChange::sku)
        .filter(sku -> after.find(sku) == null)
        .findFirst()
        .map(sku -> Refusals.unknownSku(sku, after))
        .orElse(null);
  }

  @Override
  public Catalogue catalogueAfter() {
    return after;
  }

  /** Pausing an item also pauses those that use it. */
  private byte[] limitsAndPauses() {
    Packer out = new Packer();
    Catalogue before = setup.catalogue();
    for (Catalogue.Entry item : changedItems.isEmpty() ? changedItems : after.entries()) {
      Catalogue.Entry old = before.at(item.position());
      boolean isPaused = after.pausedFor(item) != null;
      if (isPaused != (before.pausedFor(old) != null)
          || !Objects.equals(item.limitPerBuyer(), old.limitPerBuyer())) {
        out.number(2, item.position()).limit(item.limitPerBuyer()).flag(isPaused);
      }
    }
    return out.toBytes();
  }
}
