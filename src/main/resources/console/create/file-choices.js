// How a stock file is to be read, where the service's own choice is not the wanted one.
import { button, h } from "../lib/dom.js";
import { repeated, select } from "../lib/form.js";
import { textInput } from "../lib/inputs.js";

const COLUMNS = { sku: "SKU column", stock: "Stock column", limit: "Limit column" };
const ENCODINGS = [
  ["", "Unicode"],
  ["windows-1252", "Western European (Windows)"],
  ["windows-1250", "Central European (Windows)"],
  ["windows-1251", "Cyrillic (Windows)"],
  ["windows-31j", "Japanese (Shift JIS)"],
  ["GB18030", "Simplified Chinese (GB)"],
  ["Big5", "Traditional Chinese (Big5)"],
];

/** `changed` is called after every choice. `parameters()` gives them as the API's query. */
export function fileChoices(changed) {
  let headings = [];
  const named = () => headings.map((heading) => [heading, heading]);
  const columns = Object.entries(COLUMNS).map(([name, label]) => ({ name, ...select(label, []) }));
  const encoding = select("Text encoding", ENCODINGS);

  function condition(remove) {
    const heading = select("Keep only rows whose", named());
    const text = textInput("Is");
    const drop = button("Remove", () => (remove(), changed()), { "aria-label": "Remove filter" });
    return {
      element: h("div", { class: "line use" }, heading.element, text.element, drop),
      value: () => text.value() && `${heading.value()}=${text.value()}`,
    };
  }

  const where = repeated(condition, "Keep only some rows", { class: "link" });
  const byHeading = h(
    "div",
    { class: "stack", hidden: true },
    h(
      "div",
      { class: "fields columns" },
      columns.map(({ element }) => element),
    ),
    where.element,
  );
  encoding.element.hidden = true;
  return {
    element: h("div", { class: "stack choices", oninput: changed }, encoding.element, byHeading),
    parameters: () => ({
      ...Object.fromEntries(columns.map(({ name, value }) => [`${name}Column`, value()])),
      where: where.values(),
      encoding: encoding.value(),
    }),
    /** Takes the service's answer, or its refusal. Choices that still fit the file stay. */
    offer({ headings: found, columns: taken, detail }) {
      if (/\bencoding\b/.test(detail ?? "")) encoding.element.hidden = false;
      if (!found) return;
      headings = [...new Set(found.filter(Boolean))];
      byHeading.hidden = false;
      for (const { name, value, offer } of columns) {
        const automatic = taken && !value() ? `${taken[name] ?? "None"} (automatic)` : "Automatic";
        offer([["", automatic], ...named()]);
      }
    },
  };
}
