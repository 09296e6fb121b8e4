import { itemFields } from "../create/item-fields.js";
import { openForm } from "../lib/dialog.js";
import { h, userText } from "../lib/dom.js";
import { FieldError } from "../lib/form.js";
import { count, plural } from "../lib/format.js";
import { numberInput, textInput } from "../lib/inputs.js";
import { salePath } from "../service/api.js";
import { nameAndSku } from "../service/items.js";

const stockChange = (id, line, reason) => ({
  method: "POST",
  path: salePath(id, "stock-changes"),
  body: { items: [line], reason },
});

export function restock(id, { sku, name, stock, available }) {
  const units = numberInput("Units to add", {
    min: -1e12,
    required: true,
    hint: "A negative number takes units away.",
  });
  const reason = textInput("Reason", { placeholder: "Optional" });
  openForm({
    title: ["Restock ", userText(nameAndSku({ name, sku }))],
    kind: "restock",
    target: `${id} ${sku}`,
    content: [
      h("p", { class: "muted" }, `${count(available)} available, of ${plural(stock, "unit")}.`),
      units.element,
      reason.element,
    ],
    action: "Change stock",
    reversible: true,
    wish() {
      const delta = units.value();
      if (delta === 0) throw new FieldError("Say how many units to add or take away.", units.input);
      const amount = plural(Math.abs(delta), "unit");
      return {
        title: `${delta < 0 ? "Remove" : "Add"} ${amount} of ${name ?? sku}`,
        ...stockChange(id, { sku, delta }, reason.value()),
      };
    },
  });
}

export function addItem(id) {
  const fields = itemFields();
  openForm({
    title: "Add an item",
    kind: "addItem",
    target: id,
    content: fields.element,
    action: "Add item",
    wish() {
      const { stock, ...item } = fields.value();
      return {
        title: `Add the item ${item.name ?? item.sku}`,
        // Only the service can know that a colleague has not just added the same SKU.
        ...stockChange(id, { ...item, delta: stock, createOnly: true }),
      };
    },
  });
}
