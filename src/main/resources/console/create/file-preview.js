import { h, table, tableRow, userText } from "../lib/dom.js";
import { cartInWords, count, plural, quoted } from "../lib/format.js";

const SHOWN_ITEMS = 8;
const SHOWN_SKIPS = 100;

function itemTable(items) {
  const withUses = items.some(({ uses }) => uses.length > 0);
  const withNames = items.some(({ name }) => name);
  const columns = {
    SKU: "name",
    ...(withNames && { Name: "wide" }),
    ...(withUses && { Uses: "wide" }),
    Stock: "number",
    "Limit per buyer": "number",
  };
  const rows = items.slice(0, SHOWN_ITEMS).map(({ sku, name, uses, stock, limitPerBuyer }) => {
    const named = withNames ? [userText(name)] : [];
    const used = withUses ? [userText(cartInWords(uses))] : [];
    return tableRow(columns, [
      userText(sku),
      ...named,
      ...used,
      count(stock),
      limitPerBuyer ? count(limitPerBuyer) : "None",
    ]);
  });
  return h("div", { class: "card" }, table(columns, h("tbody", {}, rows)));
}

const rest = (all, shown) => all.length > shown && h("p", { class: "muted" }, `And ${count(all.length - shown)} more.`);

function skipped(rows) {
  const lines = rows.slice(0, SHOWN_SKIPS).map(({ row, reason }) => h("li", {}, `Row ${row}: `, userText(reason)));
  const summary = h("summary", {}, `${plural(rows.length, "row")} skipped`);
  return h("details", { open: rows.length <= SHOWN_ITEMS }, summary, h("ul", {}, lines), rest(rows, SHOWN_SKIPS));
}

/** What a dry run would create. */
export function previewOf({ items, totals, columns, ignoredColumns, skippedRows, warnings = [] }) {
  return h(
    "div",
    { class: "stack" },
    h("p", {}, h("strong", {}, `${plural(items.length, "item")}, ${plural(totals.stock, "unit")} in all`)),
    warnings.map((warning) => h("p", { class: "notice warning" }, warning)),
    itemTable(items),
    rest(items, SHOWN_ITEMS),
    skippedRows.length > 0 && skipped(skippedRows),
    columns.uses && h("p", { class: "muted" }, `What items use is taken from the column ${quoted(columns.uses)}.`),
    ignoredColumns.length > 0 && h("p", { class: "muted" }, `Ignored columns: ${ignoredColumns.join(", ")}`),
  );
}
