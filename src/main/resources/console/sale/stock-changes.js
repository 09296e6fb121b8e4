// Each dialog has one idempotency key, so that sending it again after a lost answer changes stock once.
import { itemFields } from "../create/typed-items.js";
import { idempotencyHeader, salePath, write } from "../lib/api.js";
import { openForm } from "../lib/dialog.js";
import { h, userText } from "../lib/dom.js";
import { field, optionalNumber } from "../lib/form.js";
import { count, plural } from "../lib/format.js";

export function restock(id, { sku, stock, available }, changed) {
  const once = idempotencyHeader();
  openForm({
    title: ["Restock ", userText(sku)],
    content: [
      h("p", { class: "muted" }, `${count(available)} available, of ${plural(stock, "unit")}.`),
      field("Units to add", { name: "delta", type: "number", required: true }, "A negative number takes units away."),
      field("Reason", { name: "reason", placeholder: "Optional" }),
    ],
    action: "Change stock",
    async submit(values) {
      const delta = Number(values.delta);
      const change = { items: [{ sku, delta }], reason: values.reason.trim() || undefined };
      await write("POST", salePath(id, "stock-changes"), change, once);
      changed();
      return `${delta < 0 ? "Removed" : "Added"} ${plural(Math.abs(delta), "unit")}.`;
    },
  });
}

export function addItem(id, existing, changed) {
  const once = idempotencyHeader();
  const taken = new Set(existing.keys());
  openForm({
    title: "Add an item",
    content: itemFields(),
    action: "Add item",
    async submit(values) {
      const sku = values.sku.trim();
      if (taken.has(sku)) throw new Error("The sale already has this SKU. Restock it instead.");
      const limitPerBuyer = optionalNumber(values.limit) ?? undefined;
      const line = { sku, delta: Number(values.stock), create: true, limitPerBuyer };
      await write("POST", salePath(id, "stock-changes"), { items: [line] }, once);
      changed();
      return "The item is added.";
    },
  });
}
