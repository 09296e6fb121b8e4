import { salePath, write } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { field, optionalNumber } from "../lib/form.js";

export function itemFields() {
  return [
    field("SKU", { name: "sku", required: true }),
    field("Stock", { name: "stock", type: "number", min: 0, required: true }),
    field("Item limit per buyer", { name: "limit", type: "number", min: 1, placeholder: "None" }),
  ];
}

function itemIn(line) {
  const [sku, stock, limit] = [...line.querySelectorAll("input")].map((input) => input.value);
  return { sku: sku.trim(), stock: Number(stock), limitPerBuyer: optionalNumber(limit) };
}

export function typedItems() {
  const lines = h("div", { class: "stack" });
  const add = button("Add another item", () => addLine().querySelector("input").focus());

  function addLine() {
    const remove = () => {
      line.remove();
      add.focus();
    };
    const line = h("div", { class: "item-line" }, itemFields(), button("Remove", remove));
    lines.append(line);
    return line;
  }

  addLine();
  return {
    element: h("fieldset", { class: "inside stack" }, lines, h("div", {}, add)),
    create: (id, rules) => write("PUT", salePath(id), { ...rules, items: [...lines.children].map(itemIn) }),
  };
}
