package dev.stockade.csv;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.stockade.csv.StockFile.SkippedRow;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.SaleDefinition.Item;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one table's rows into items. It looks twice, since a later row can explain an earlier. */
final class StockReader {
  /** An item whose {@code uses} waits until every SKU is known. */
  private record Draft(
      long row,
      String location,
      String sku,
      long stock,
      @Nullable Long limit,
      String uses,
      @Nullable String name) {}

  private static final String REPEATED_WITHOUT_STOCK =
      "It has no stock, and another row has the same SKU.";
  private static final int MOST_NAMED_REPEATS = 1_000;

  private final Table table;
  private final Dialect dialect;
  private final @Nullable Integer location;
  private final Names names;
  private final WholeNumbers stocks = new WholeNumbers();
  private final WholeNumbers limits = new WholeNumbers();
  private final Map<String, Draft> drafts = new LinkedHashMap<>();
  private final List<SkippedRow> skipped = new ArrayList<>();
  private final Warnings warnings = new Warnings();

  /** For each SKU that has stock in several rows, the second of them. */
  private final Map<String, Draft> conflicts = new LinkedHashMap<>();

  private boolean filteredAny;
  private long lastItemRow;

  StockReader(Table table) {
    this.table = table;
    dialect = table.dialect();
    location = table.header().first(Locations.HEADINGS);
    names = new Names(table, warnings);
  }

  StockFile read() {
    WooCommerceCheck wooCommerce = new WooCommerceCheck(table);
    table.forEachRow(
        row -> {
          survey(row);
          wooCommerce.survey(row);
        });
    wooCommerce.requireKnownHeadings();
    OverlookedLimit.refuse(table);
    table.forEachRow(this::take);
    if (!conflicts.isEmpty()) {
      throw repeatedSkus();
    }
    if (drafts.isEmpty()) {
      throw noItems();
    }
    List<Item> items = items();
    if (Totals.endWithTheirSum(items)) {
      warnings.add(
          lastItemRow,
          Row.quote(items.get(items.size() - 1).sku())
              + " has the sum of all the other stock. If it is a total and no item, remove the row.");
    }
    return new StockFile(
        items,
        table.takenColumns(),
        table.header().names(),
        table.ignoredColumns(),
        Locations.in(table),
        skipped.stream().sorted(Comparator.comparingLong(SkippedRow::row)).toList(),
        Stream.concat(warnings.sentences().stream(), dialect.caveats(table).stream()).toList());
  }

  private void survey(Row row) {
    Entry entry = table.entry(row);
    stocks.survey(entry.stock());
    limits.survey(entry.limit());
    dialect.survey(entry, table.filter().keeps(row));
  }

  private void take(Row row) {
    if (!table.filter().keeps(row)) {
      filteredAny = true;
      return;
    }
    Reading reading = dialect.read(table.entry(row), table, warnings);
    if (reading instanceof Entry entry) {
      add(entry);
    } else if (reading instanceof Skip skip) {
      skipped.add(new SkippedRow(row.number(), skip.reason()));
      if (skip.isForSale()) {
        warnings.add(row, "Left out of the sale. " + skip.reason());
      }
    }
  }

  private void add(Entry entry) {
    Row row = entry.row();
    String sku = Skus.read(row, entry.sku());
    if (drafts.size() == Limits.SALE_ITEMS && !drafts.containsKey(sku)) {
      throw row.refusal("a sale has at most " + Limits.SALE_ITEMS + " items.");
    }
    if (!drafts.isEmpty() && Totals.isWordForOne(sku)) {
      throw row.refusal(Row.quote(sku) + " looks like a total, not an item. Remove the row.");
    }
    Draft draft =
        new Draft(
            row.number(),
            location == null ? "" : Row.abridge(row.cell(location)),
            sku,
            stock(entry),
            entry.limit().isEmpty()
                ? null
                : limits.read(row.field(Column.LIMIT), entry.limit(), 1, Limits.STOCK),
            entry.uses(),
            names.of(entry));
    Draft earlier = drafts.putIfAbsent(sku, draft);
    if (earlier == null) {
      lastItemRow = row.number();
    } else if (earlier.stock() > 0 && draft.stock() > 0) {
      conflicts.putIfAbsent(sku, draft);
    } else {
      // Shops keep retired products, with no stock, under a SKU that has been used again.
      Draft dropped = draft.stock() > 0 ? earlier : draft;
      drafts.put(sku, draft.stock() > 0 ? draft : earlier);
      skipped.add(new SkippedRow(dropped.row(), REPEATED_WITHOUT_STOCK));
      warnings.add(dropped.row(), sku, "Left out. " + REPEATED_WITHOUT_STOCK);
    }
  }

  private InvalidInputException repeatedSkus() {
    Draft first = conflicts.values().iterator().next();
    String cause = repetition(requireNonNull(drafts.get(first.sku())), first);
    String others =
        conflicts.values().stream()
            .skip(1)
            .limit(MOST_NAMED_REPEATS)
            .map(draft -> Row.quote(draft.sku()) + " (row " + draft.row() + ")")
            .collect(joining(", "));
    if (!others.isEmpty()) {
      cause += " These also have stock in more than one row: " + others;
      cause += conflicts.size() - 1 > MOST_NAMED_REPEATS ? " and more." : ".";
    }
    return Row.refusal(first.row(), cause);
  }

  private long stock(Entry entry) {
    long least = dialect.countsBackOrders() ? -Limits.STOCK : 0;
    long stock = stocks.read(entry.row().field(Column.STOCK), entry.stock(), least, Limits.STOCK);
    if (stock < 0) {
      warnings.add(entry.row(), "The stock is below zero, and was taken as 0.");
    }
    return Math.max(stock, 0);
  }

  private String repetition(Draft earlier, Draft later) {
    String cause = "sku " + Row.quote(later.sku()) + " is already in row " + earlier.row();
    if (location == null || earlier.location().equals(later.location())) {
      return cause + ".";
    }
    return "%s, for another %2$s. Choose one with where, as in where=%2$s=%3$s."
        .formatted(cause, table.header().name(location), earlier.location());
  }

  private List<Item> items() {
    Map<String, String> cells = new HashMap<>();
    drafts.forEach((sku, draft) -> cells.put(sku, draft.uses()));
    Uses uses = new Uses(cells);
    return drafts.values().stream()
        .map(
            draft ->
                new Item(
                    draft.sku(),
                    draft.stock(),
                    draft.limit(),
                    uses.read(Row.field(draft.row(), Column.USES), draft.uses()),
                    new ItemTraits(draft.name(), false, false)))
        .toList();
  }

  private InvalidInputException noItems() {
    if (!skipped.isEmpty()) {
      SkippedRow last = skipped.get(skipped.size() - 1);
      return new InvalidInputException(
          "The file",
          "has no items, since every row was skipped. Row " + last.row() + ": " + last.reason());
    }
    return filteredAny
        ? table.filter().keptNothing()
        : new InvalidInputException("The file", "has no items below its header.");
  }
}
