package dev.stockade.http.sale;

import dev.stockade.inventory.Counts;
import dev.stockade.inventory.NearMatches;
import dev.stockade.inventory.Rule;
import dev.stockade.inventory.Rules;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.Status;
import dev.stockade.json.CartJson;
import dev.stockade.json.ItemJson;
import dev.stockade.json.JsonOutput;
import dev.stockade.json.RulesJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sale as the contract shows it. */
final class SaleJson {
  private SaleJson() {}

  static void write(JsonOutput out, Sale sale) {
    writeSummary(out, sale);
    out.objects(
        "items",
        sale.items(),
        item -> {
          writeCounts(out.text("sku", item.sku()), item.counts());
          out.optionalNumber("limitPerBuyer", item.limitPerBuyer());
          out.number("obtainable", item.obtainable()).number("wanted", item.wanted());
          CartJson.write(out.flag("soldOut", item.soldOut()), "uses", item.uses());
          ItemJson.write(out, item.traits());
        });
  }

  /** With warnings for those of some new SKUs that are nearly another. */
  static void writeWithWarnings(JsonOutput out, Sale sale, List<String> created) {
    write(out, sale);
    out.warnings(nearMatchWarnings(sale, created));
  }

  static List<String> nearMatchWarnings(Sale sale, List<String> created) {
    return created.isEmpty()
        ? List.of()
        : new NearMatches(sale.items().stream().map(Sale.Item::sku).toList()).warningsFor(created);
  }

  /** For a request that set the {@code named} rules. */
  static List<String> queueWarnings(Set<Rule> named, Sale sale) {
    Rules rules = sale.rules();
    List<String> warnings = new ArrayList<>();
    if (named.contains(Rule.QUEUE) && rules.hasQueue() && rules.text(Rule.CHECKOUT_URL) == null) {
      warnings.add(
          "The queue has no checkoutUrl, so its waiting page has no link to the checkout.");
    }
    Instant opensAt = rules.opensAt();
    if (opensAt == null || !opensAt.isAfter(sale.now()) || sale.state() == Sale.State.CLOSED) {
      return warnings;
    }
    // An opening that is put off easily leaves the queue's own times behind.
    boolean setsOpening = named.contains(Rule.OPENS_AT);
    if ((setsOpening || named.contains(Rule.QUEUE)) && isBy(rules.time(Rule.ENDS_AT), opensAt)) {
      warnings.add(
          "The queue ends before it can give a turn, so the units will go to the fastest. To keep"
              + " the draw, move endsAt past opensAt.");
    }
    if (setsOpening
        && !named.contains(Rule.JOIN_CLOSES_AT)
        && isBy(rules.time(Rule.JOIN_CLOSES_AT), sale.now())) {
      warnings.add("Nobody else can enter the draw, unless you also move joinClosesAt.");
    }
    return warnings;
  }

  private static boolean isBy(@Nullable Instant time, Instant latest) {
    return time != null && !time.isAfter(latest);
  }

  static void writeSummary(JsonOutput out, Sale sale) {
    out.text("id", sale.id())
        .text("state", sale.state().word())
        .time("createdAt", sale.createdAt());
    Sale.Draw draw = sale.draw();
    Sale.Figures figures = sale.figures();
    RulesJson.write(
        out,
        sale.rules(),
        queue ->
            queue
                .number("waiting", sale.waiting())
                .number("joined", figures.joined())
                .number("turns", figures.turns())
                .text("seed", draw == null ? null : draw.seed())
                .time("drawnAt", draw == null ? null : draw.at()));
    out.number("seq", sale.seq()).time("now", sale.now());
    out.object(
        "totals", totals -> writeCounts(totals.number("items", sale.itemCount()), sale.totals()));
    out.flag("soldOut", sale.soldOut());
    out.object(
        "units",
        units -> units.number("held", figures.unitsHeld()).number("sold", figures.unitsSold()));
    out.object(
        "purchases",
        counts ->
            Stream.of(Status.values())
                .forEach(status -> counts.number(status.word(), figures.purchases(status))));
  }

  private static void writeCounts(JsonOutput out, Counts counts) {
    out.number("stock", counts.stock()).number("available", counts.available());
    out.number("held", counts.held()).number("sold", counts.sold());
  }
}
