import { button, h } from "../lib/dom.js";
import { repeated } from "../lib/form.js";
import { numberInput, textInput, tickInput } from "../lib/inputs.js";

/** A SKU that is only spaces would pass for filled in. */
const SKU = { required: true, pattern: ".*\\S.*" };

function useFields(remove) {
  const sku = textInput("Also takes from item", SKU);
  const quantity = numberInput("Units of it", { min: 1, max: 1e6, placeholder: "1" });
  return {
    element: h(
      "div",
      { class: "line use" },
      sku.element,
      quantity.element,
      button("Remove", remove, { "aria-label": "Remove used item" }),
    ),
    value: () => ({ sku: sku.value(), quantity: quantity.value() ?? 1 }),
  };
}

/** One item's fields, with `tools` beside them. `value()` gives it as a sale's definition has it. */
export function itemFields(tools) {
  const sku = textInput("SKU", SKU);
  const stock = numberInput("Stock", { required: true });
  const limit = numberInput("Item limit per buyer", { min: 1, placeholder: "None" });
  const name = textInput("Name", { maxlength: 200, placeholder: "Optional" });
  const capacityOnly = tickInput("Capacity only: other items use it, and nobody buys it");
  const uses = repeated(useFields, "Uses another item", { class: "link", title: "For shared capacity, or a bundle" });
  return {
    element: h(
      "div",
      { class: "item" },
      h("div", { class: "line" }, sku.element, stock.element, limit.element, tools),
      h("div", { class: "line traits" }, name.element, capacityOnly.element),
      uses.element,
    ),
    value() {
      const item = {
        sku: sku.value(),
        stock: stock.value(),
        limitPerBuyer: limit.value() ?? undefined,
        name: name.value() ?? undefined,
        capacityOnly: capacityOnly.value() ?? undefined,
      };
      const used = uses.values();
      return used.length > 0 ? { ...item, uses: used } : item;
    },
  };
}
