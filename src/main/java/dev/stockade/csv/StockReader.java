package dev.stockade.csv;

import dev.stockade.csv.StockFile.SkippedRow;
import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.SaleDefinition.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one table's rows into items. It looks twice, since a later row can explain an earlier. */
final class StockReader {
  /** An item whose {@code uses} waits until every SKU is known. */
  private record Draft(
      long row, String location, String sku, long stock, @Nullable Long limit, String uses) {}

  private final Table table;
  private final Dialect dialect;
  private final @Nullable Integer location;
  private final WholeNumbers stocks = new WholeNumbers();
  private final WholeNumbers limits = new WholeNumbers();
  private final Map<String, Draft> drafts = new LinkedHashMap<>();
  private final List<SkippedRow> skipped = new ArrayList<>();
  private final Warnings warnings = new Warnings();
  private boolean filteredAny;
  private long lastItemRow;

  StockReader(Table table) {
    this.table = table;
    dialect = table.dialect();
    location = table.header().first(Locations.HEADINGS);
  }

  StockFile read() {
    table.forEachRow(this::survey);
    table.forEachRow(this::take);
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
        List.copyOf(skipped),
        warnings.sentences());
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
    if (drafts.size() == Limits.SALE_ITEMS) {
      throw row.refusal("a sale has at most " + Limits.SALE_ITEMS + " items.");
    }
    String sku = Skus.read(row, entry.sku());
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
            entry.uses());
    Draft earlier = drafts.putIfAbsent(sku, draft);
    if (earlier != null) {
      throw row.refusal(repetition(earlier, draft));
    }
    lastItemRow = row.number();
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
                    uses.read(Row.field(draft.row(), Column.USES), draft.uses())))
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
