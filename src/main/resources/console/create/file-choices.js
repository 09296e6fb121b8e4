// How a stock file is to be read, where the service's own choice is not the wanted one.
import { button, h } from "../lib/dom.js";
import { notice, repeated, select } from "../lib/form.js";
import { textInput } from "../lib/inputs.js";

const COLUMNS = { sku: "SKU column", stock: "Stock column", limit: "Limit column", name: "Name column" };
const ENCODINGS = [
  ["", "Unicode"],
  ["windows-1252", "Western European (Windows)"],
  ["windows-1250", "Central European (Windows)"],
  ["windows-1251", "Cyrillic (Windows)"],
  ["windows-31j", "Japanese (Shift JIS)"],
  ["GB18030", "Simplified Chinese (GB)"],
  ["Big5", "Traditional Chinese (Big5)"],
];

/** What the service shows in place of bytes that the chosen encoding does not have. */
const UNDECODED = "\uFFFD";

/** The file's locations, to choose one from. Hidden for a file without any. */
function locationChoice() {
  const { element, value, offer } = select("Location", []);
  let column = null;
  element.hidden = true;
  return {
    element,
    condition: () => value() && `${column}=${value()}`,
    offer(locations) {
      column = locations?.column;
      element.hidden = !locations;
      offer([["", "All"], ...(locations?.names ?? []).map((name) => [name, name])]);
    },
  };
}

/** `changed` is called after every choice. `parameters()` gives them as the API's query. */
export function fileChoices(changed) {
  let headings = [];
  const named = () => headings.map((heading) => [heading, heading]);
  const columns = Object.entries(COLUMNS).map(([name, label]) => ({ name, ...select(label, []) }));
  const encoding = select("Text encoding", ENCODINGS);
  const location = locationChoice();
  const garbled = notice();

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
  const ofFile = h("div", { class: "fields columns" }, encoding.element, location.element);
  return {
    element: h("div", { class: "stack choices", oninput: changed }, ofFile, garbled.element, byHeading),
    parameters: () => ({
      ...Object.fromEntries(columns.map(({ name, value }) => [`${name}Column`, value()])),
      where: [location.condition(), ...where.values()],
      encoding: encoding.value(),
    }),
    /** Takes the service's answer, or its refusal. Choices that still fit the file stay. */
    offer({ headings: found, columns: taken, locations }) {
      if (!found) return;
      location.offer(locations);
      garbled.show(
        locations?.names.some((name) => name.includes(UNDECODED)) &&
          "Some letters in the locations' names cannot be read. Choose the file's text encoding.",
      );
      headings = [...new Set(found.filter(Boolean))];
      byHeading.hidden = false;
      for (const { name, value, offer } of columns) {
        const automatic = taken && !value() ? `${taken[name] ?? "None"} (automatic)` : "Automatic";
        offer([["", automatic], ...(name === "name" ? [["none", "None"]] : []), ...named()]);
      }
    },
  };
}
