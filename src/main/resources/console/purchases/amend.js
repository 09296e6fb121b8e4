// Cancelling, extending and refunding. Staff have no purchase's token, so these use `force`.
import { openForm } from "../lib/dialog.js";
import { button, h, userText } from "../lib/dom.js";
import { FieldError, choice } from "../lib/form.js";
import { cartInWords, count, dateAndTime, duration, plural, sum } from "../lib/format.js";
import { numberInput, textInput } from "../lib/inputs.js";
import { salePath } from "../service/api.js";
import { refundedInAll, refundedOf } from "./refunded.js";

const MOST_MINUTES = 30 * 24 * 60;

export const pathOf = ({ sale, id }) => salePath(sale, "purchases", id);

const reasonInput = () => textInput("Reason", { placeholder: "Optional" });
const nameOf = ({ buyer, id }) => buyer ?? id;

/** The subject is the purchase's path, by which its row knows to read it again. */
function openAmendment(purchase, verb, { wish, ...form }) {
  openForm({
    title: [`${verb} the purchase ${purchase.buyer ? "of " : ""}`, userText(nameOf(purchase))],
    subject: pathOf(purchase),
    endsIfOutdated: true,
    ...form,
    wish() {
      const { body, ...rest } = wish();
      const path = `${pathOf(purchase)}/${verb.toLowerCase()}`;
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
  openAmendment(purchase, "Cancel", {
    content: [h("p", { class: "muted" }, effect), reason.element],
    action: "Cancel purchase",
    danger: true,
    wish: () => ({
      title: `Cancel the purchase of ${nameOf(purchase)}`,
      body: { reason: reason.value() },
      outcome: () => ({ text: "The purchase is cancelled." }),
    }),
  });
}

export function extend(purchase) {
  const hint = "Counted from now. The sale's longest hold still applies.";
  const minutes = numberInput("Minutes to pay", { min: 1, max: MOST_MINUTES, required: true, hint });
  function outcome({ status, expiresAt }) {
    if (status !== "held") return { text: `The purchase is ${status} by now.`, surprising: true };
    if (expiresAt !== purchase.expiresAt) return { text: `It is held until ${dateAndTime(expiresAt)}.` };
    const text = `It is still held until ${dateAndTime(expiresAt)}: that is later already, or the longest hold.`;
    return { text, surprising: true };
  }
  openAmendment(purchase, "Extend", {
    content: [h("p", { class: "muted" }, `Held until ${dateAndTime(purchase.expiresAt)}.`), minutes.element],
    action: "Extend hold",
    reversible: true,
    wish() {
      const seconds = 60 * minutes.value();
      return { title: `Give ${nameOf(purchase)} ${duration(seconds)} to pay`, body: { seconds }, outcome };
    },
  });
}

function refundOutcome(seen, units, present) {
  // A refund warns only when it has changed nothing.
  if (present.warnings) return { text: `Nothing was refunded: somebody else was first. ${refundedInAll(present)}` };
  const byOthers = refundedOf(present) - refundedOf(seen) - units;
  const others = byOthers > 0 ? ` Somebody else has refunded ${count(byOthers)} more since.` : "";
  return { text: `Refunded ${plural(units, "unit")}.${others} ${refundedInAll(present)}`, surprising: byOthers > 0 };
}

function refundLine({ sku, quantity, refunded }) {
  const max = quantity - refunded;
  const options = { max, placeholder: "0", hint: `Up to ${count(max)}.` };
  return { sku, max, ...numberInput(["Units of ", userText(sku)], options) };
}

export function refund(purchase) {
  const lines = purchase.items.map(refundLine).filter(({ max }) => max > 0);
  const everything = button("Fill in all units", () => lines.forEach(({ input, max }) => (input.value = max)), {
    class: "small",
  });
  const restock = choice("The refunded units", { true: "Go back on sale", false: "Are written off" });
  const reason = reasonInput();
  openAmendment(purchase, "Refund", {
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
        title: `Refund ${cartInWords(items)} to ${nameOf(purchase)}`,
        body: {
          items,
          restock: restock.value() === "true",
          refundedBefore: refundedOf(purchase),
          reason: reason.value(),
        },
        outcome: (present) =>
          refundOutcome(
            purchase,
            sum(items, (line) => line.quantity),
            present,
          ),
      };
    },
  });
}
