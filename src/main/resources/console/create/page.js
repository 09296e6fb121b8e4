// Creates a sale from typed items or from a spreadsheet.
import { toast } from "../lib/dialog.js";
import { card, h } from "../lib/dom.js";
import { choice, field, notice, onSubmit } from "../lib/form.js";
import { ruleFields, rulesIn } from "../lib/rules.js";
import { fileItems } from "./file-items.js";
import { typedItems } from "./typed-items.js";

export function createPage(signal) {
  const sources = { typed: typedItems(), file: fileItems(signal) };
  const source = choice("Source of the items", "source", { typed: "Type them", file: "From a CSV file" }, "typed");
  source.classList.add("segments");
  const showSource = (chosen) => {
    // A disabled fieldset's required fields do not stop the form.
    for (const [name, { element }] of Object.entries(sources)) element.hidden = element.disabled = name !== chosen;
  };
  source.addEventListener("change", (event) => showSource(event.target.value));
  showSource("typed");

  const id = field(
    "Sale id",
    {
      name: "sale",
      required: true,
      maxlength: 64,
      pattern: "[A-Za-z0-9][A-Za-z0-9._\\-]*",
      placeholder: "spring-drop",
    },
    "Letters, digits, dots, dashes and underscores. Your shop uses it in every request.",
  );
  const rules = ruleFields();
  const failure = notice();
  const form = h(
    "form",
    { class: "stack narrow" },
    h("header", { class: "heading" }, h("h1", {}, "New sale")),
    h("div", { class: "card" }, h("div", { class: "inside" }, id)),
    card("Items", source, sources.typed.element, sources.file.element),
    card("Rules", null, h("div", { class: "inside" }, rules)),
    failure.element,
    h("footer", {}, h("a", { class: "button", href: "#/" }, "Back"), h("button", { class: "primary" }, "Create sale")),
  );
  onSubmit(form, failure, async (values) => {
    const given = Object.entries(rulesIn(rules)).filter(([, value]) => value !== null);
    await sources[values.source].create(values.sale, Object.fromEntries(given));
    toast(`The sale ${values.sale} is ready.`);
    location.hash = `#/sales/${values.sale}`;
  });
  return form;
}
