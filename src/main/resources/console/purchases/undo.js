// Support staff have no purchase's token, so these use the admin key's `force`.
import { idempotencyHeader, salePath, write } from "../lib/api.js";
import { openForm } from "../lib/dialog.js";
import { h, userText } from "../lib/dom.js";
import { choice, field } from "../lib/form.js";
import { count, plural } from "../lib/format.js";

function act(purchase, action, { reason, ...body }, headers) {
  const path = salePath(purchase.sale, "purchases", purchase.id, action);
  return write("POST", path, { force: true, reason: reason.trim() || undefined, ...body }, headers);
}

const reasonField = () => field("Reason", { name: "reason", placeholder: "Optional" });
const titleFor = (verb, { buyer, id }) => [`${verb} the purchase ${buyer ? "of " : ""}`, userText(buyer ?? id)];

export function cancel(purchase, changed) {
  openForm({
    title: titleFor("Cancel", purchase),
    content: [h("p", { class: "muted" }, "Held units go back on sale, and it can never be confirmed."), reasonField()],
    action: "Cancel purchase",
    danger: true,
    async submit({ reason }) {
      changed(await act(purchase, "cancel", { reason }));
      return "The purchase is cancelled.";
    },
  });
}

export function refund(purchase, changed) {
  const once = idempotencyHeader();
  const lines = purchase.items
    .map(({ sku, quantity, refunded }) => ({ sku, left: quantity - refunded }))
    .filter(({ left }) => left > 0);
  const quantities = lines.map(({ sku, left }, index) =>
    field(
      ["Units of ", userText(sku)],
      { name: `line${index}`, type: "number", min: 0, max: left, value: left, required: true },
      `Up to ${count(left)}.`,
    ),
  );
  openForm({
    title: titleFor("Refund", purchase),
    content: [
      h("p", { class: "muted" }, "This records the refund. Your shop pays the money back."),
      ...quantities,
      choice("The refunded units", "restock", { true: "Go back on sale", false: "Are written off" }),
      reasonField(),
    ],
    action: "Refund",
    danger: true,
    async submit(values) {
      const items = lines
        .map(({ sku }, index) => ({ sku, quantity: Number(values[`line${index}`]) }))
        .filter(({ quantity }) => quantity > 0);
      if (items.length === 0) throw new Error("Refund at least one unit.");
      changed(
        await act(purchase, "refund", { items, restock: values.restock === "true", reason: values.reason }, once),
      );
      const units = items.reduce((sum, item) => sum + item.quantity, 0);
      return `Refunded ${plural(units, "unit")}.`;
    },
  });
}
