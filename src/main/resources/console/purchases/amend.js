// Cancelling, extending and refunding. Staff have no purchase's token, so these use `force`.
import { openForm } from "../lib/dialog.js";
import { button, h, setText, userText } from "../lib/dom.js";
import { FieldError, choice } from "../lib/form.js";
import { capitalized, cartInWords, count, dateAndTime, duration, secondsBetween } from "../lib/format.js";
import { numberInput, textInput } from "../lib/inputs.js";
import { read, salePath, withQuery } from "../service/api.js";
import { nameAndSku, namesIn } from "../service/items.js";
import { refundedOf } from "./refunded.js";

const MOST_MINUTES = 30 * 24 * 60;

export const pathOf = ({ sale, id }) => salePath(sale, "purchases", id);

export const reasonInput = () => textInput("Reason", { placeholder: "Optional" });
export const nameOf = ({ buyer, id }) => buyer ?? id;

/** `kind` is also the API's action. The target is the purchase's path, by which its row knows to read it again. */
export function openAmendment(purchase, kind, { wish, ...form }) {
  openForm({
    title: [`${capitalized(kind)} the purchase ${purchase.buyer ? "of " : ""}`, userText(nameOf(purchase))],
    kind,
    target: pathOf(purchase),
    endsIfOutdated: true,
    ...form,
    wish() {
      const { body, ...rest } = wish();
      const path = `${pathOf(purchase)}/${kind}`;
      return { method: "POST", path, body: { force: true, ...body }, ...rest };
    },
  });
}

export function cancel(purchase) {
  const reason = reasonInput();
  const effect =
    purchase.status === "waiting"
      ? "It loses its place in the queue, or its hold if its turn has just come."
      : "Held units go back on sale, and it can never be confirmed.";
  openAmendment(purchase, "cancel", {
    content: [h("p", { class: "muted" }, effect), reason.element],
    action: "Cancel purchase",
    danger: true,
    wish: () => ({
      title: `Cancel the purchase of ${nameOf(purchase)}`,
      body: { reason: reason.value() },
      seen: purchase,
    }),
  });
}

async function limitInWords({ sale, items, heldAt, createdAt }) {
  // Naming a SKU spares the service from reading them all.
  const { maxHoldSeconds, now } = await read(withQuery(salePath(sale), { sku: items[0].sku }));
  const latest = new Date(Date.parse(heldAt ?? createdAt) + 1000 * maxHoldSeconds).toISOString();
  const left = duration(Math.max(0, secondsBetween(now, latest)));
  return `At most ${left}: the sale's longest hold ends ${dateAndTime(latest)}.`;
}

export function extend(purchase) {
  const hint = "Counted from now.";
  const minutes = numberInput("Minutes to pay", { min: 1, max: MOST_MINUTES, required: true, hint });
  const limit = h("p", { role: "status" }, "Reading the sale's longest hold…");
  limitInWords(purchase)
    .catch(() => "The sale's longest hold applies, but could not be read.")
    .then((text) => setText(limit, text));
  openAmendment(purchase, "extend", {
    content: [h("p", { class: "muted" }, `Held until ${dateAndTime(purchase.expiresAt)}.`), minutes.element, limit],
    action: "Extend hold",
    reversible: true,
    wish() {
      const seconds = 60 * minutes.value();
      return { title: `Give ${nameOf(purchase)} ${duration(seconds)} to pay`, body: { seconds }, seen: purchase };
    },
  });
}

function refundLine({ sku, quantity, refunded }, name) {
  const max = quantity - refunded;
  const options = { max, placeholder: "0", hint: `Up to ${count(max)}.` };
  return { sku, max, ...numberInput(["Units of ", userText(nameAndSku({ name, sku }))], options) };
}

export function refund(purchase) {
  const itemName = namesIn(purchase.sale);
  const lines = purchase.items.map((line) => refundLine(line, itemName(line.sku))).filter(({ max }) => max > 0);
  const everything = button("Fill in all units", () => lines.forEach(({ input, max }) => (input.value = max)), {
    class: "small",
  });
  const restock = choice("The refunded units", { true: "Go back on sale", false: "Are written off" });
  const reason = reasonInput();
  openAmendment(purchase, "refund", {
    content: [
      h("p", { class: "muted" }, "This records the refund. Your shop pays the money back."),
      ...lines.map(({ element }) => element),
      h("div", {}, everything),
      restock.element,
      reason.element,
    ],
    action: "Refund",
    danger: true,
    wish() {
      const items = lines.map(({ sku, value }) => ({ sku, quantity: value() })).filter(({ quantity }) => quantity > 0);
      if (items.length === 0) throw new FieldError("Say how many units to refund.", lines[0].input);
      return {
        title: `Refund ${cartInWords(items, itemName)} to ${nameOf(purchase)}`,
        body: {
          items,
          restock: restock.value() === "true",
          refundedBefore: refundedOf(purchase),
          reason: reason.value(),
        },
      };
    },
  });
}
