// The service reads the file, for the preview too: what is shown is what will be created.
import { request, salePath, withQuery } from "../lib/api.js";
import { h, table, tableRow, userText } from "../lib/dom.js";
import { field, notice } from "../lib/form.js";
import { count, plural } from "../lib/format.js";

const PREVIEW_ROWS = 8;
const COLUMNS = { SKU: "name", Stock: "number", "Limit per buyer": "number" };

async function upload(id, file, parameters, signal) {
  const options = { body: file, headers: { "Content-Type": "text/csv" }, signal };
  return (await request("PUT", withQuery(salePath(id), parameters), options)).json();
}

function previewOf({ items, totals, ignoredColumns }) {
  const rows = items
    .slice(0, PREVIEW_ROWS)
    .map(({ sku, stock, limitPerBuyer }) =>
      tableRow(COLUMNS, [userText(sku), count(stock), limitPerBuyer ? count(limitPerBuyer) : "None"]),
    );
  return h(
    "div",
    { class: "stack" },
    h("p", {}, h("strong", {}, `${plural(items.length, "item")}, ${plural(totals.stock, "unit")} in all`)),
    ignoredColumns.length > 0 && h("p", { class: "notice warning" }, `Ignored columns: ${ignoredColumns.join(", ")}`),
    h("div", { class: "card" }, table(COLUMNS, h("tbody", {}, rows))),
    items.length > rows.length && h("p", { class: "muted" }, `And ${count(items.length - rows.length)} more.`),
  );
}

export function fileItems(signal) {
  // The bytes that were previewed, even if the file is saved again before the sale is created.
  let previewed = null;
  const failure = notice();
  const preview = h("div", { "aria-live": "polite" });

  async function onchange({ target: input }) {
    const [file] = input.files;
    previewed = null;
    failure.show(null);
    preview.replaceChildren();
    if (!file) return;
    try {
      const bytes = await file.arrayBuffer();
      // The sale may have no id yet, and the preview is of the file alone.
      const sale = await upload(`preview-${Date.now()}`, bytes, { dryRun: true }, signal);
      if (input.files[0] !== file) return;
      previewed = bytes;
      preview.replaceChildren(previewOf(sale));
    } catch (error) {
      if (input.files[0] !== file) return;
      failure.show(`${file.name}: ${error.message}`);
      // Otherwise choosing the corrected file, with the same name, would not count as a change.
      input.value = "";
    }
  }

  const chooser = field(
    "Stock file",
    { type: "file", accept: ".csv,.tsv,.txt,text/csv", required: true, onchange },
    "Columns: sku, stock and, if you like, limit per buyer. Save it as CSV UTF-8.",
  );
  return {
    element: h("fieldset", { class: "inside stack" }, chooser, failure.element, preview),
    create(id, rules) {
      if (previewed === null) throw new Error("The file is still being read. Check its preview first.");
      return upload(id, previewed, rules);
    },
  };
}
