// Pausing, changing and deleting a sale, and its queue.
import { openForm } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { FieldError } from "../lib/form.js";
import { textInput } from "../lib/inputs.js";
import { listAddress } from "../list/page.js";
import { ruleFields } from "../rules/fields.js";
import { QUEUE_RULES, SALE_RULES } from "../rules/rules.js";
import { salePath, withQuery } from "../service/api.js";
import { forget, send, unsettledIntent } from "../service/intent.js";

const patch = (id, title, body, outcome) => ({ title, method: "PATCH", path: salePath(id), body, outcome });
const saying = (text) => () => ({ text });
const explanation = (text) => h("p", { class: "muted" }, text);
const isEmpty = (object) => Object.keys(object).length === 0;

/** A repeat changes nothing, so the sale may have been put the other way since the first attempt. */
function pausingOutcome(wanted, text) {
  const since = `That went through earlier, but the sale has been ${wanted ? "resumed" : "paused"} again since.`;
  return ({ paused }) => (paused === wanted ? { text } : { text: since, surprising: true });
}

export function pause(id) {
  const subject = `pause ${id}`;
  // Pressed anew it must stop the sale now, whatever became of an earlier pause.
  if (unsettledIntent(subject)) forget(unsettledIntent(subject));
  const outcome = pausingOutcome(true, "Paused. Holds can still be confirmed.");
  send({ subject, ...patch(id, `Pause ${id}`, { paused: true }, outcome) });
}

export function resume(id) {
  send({ subject: `resume ${id}`, ...patch(id, `Resume ${id}`, { paused: false }, pausingOutcome(false, "Resumed.")) });
}

export function editRules(sale) {
  const changeable = SALE_RULES.filter(({ fixed }) => !fixed);
  const fields = ruleFields(changeable, sale);
  openForm({
    title: "Schedule and rules",
    subject: `rules ${sale.id}`,
    content: fields.element,
    action: "Save",
    reversible: true,
    wish() {
      const edited = fields.edited();
      return isEmpty(edited) ? null : patch(sale.id, `Change the rules of ${sale.id}`, edited, saying("Saved."));
    },
  });
}

export function addQueue({ id }) {
  const fields = ruleFields(QUEUE_RULES);
  openForm({
    title: "Add a queue",
    subject: `queue ${id}`,
    content: [
      explanation("Buyers whom your shop lets wait get the units that come back or are added, in a fair order."),
      fields.element,
    ],
    action: "Add queue",
    wish: () => patch(id, `Add a queue to ${id}`, { queue: fields.edited() }, saying("The sale has a queue.")),
  });
}

export function editQueue({ id, queue }) {
  const fields = ruleFields(QUEUE_RULES, queue);
  openForm({
    title: "The queue's settings",
    subject: `queue ${id}`,
    content: fields.element,
    action: "Save",
    reversible: true,
    wish() {
      const edited = fields.edited();
      return isEmpty(edited) ? null : patch(id, `Change the queue of ${id}`, { queue: edited }, saying("Saved."));
    },
  });
}

export function removeQueue({ id }) {
  openForm({
    title: "Remove the queue",
    subject: `queue ${id}`,
    content: explanation("The fastest buyer then wins again. A queue can be removed only while nobody waits."),
    action: "Remove queue",
    danger: true,
    wish: () => patch(id, `Remove the queue of ${id}`, { queue: null }, saying("The queue is removed.")),
  });
}

export function deleteSale({ id, createdAt }) {
  const name = textInput(`Type ${id} to confirm`, { required: true });
  openForm({
    title: `Delete ${id}`,
    subject: `delete ${id}`,
    content: [
      explanation(
        "Its items, purchases and history go for good. A sale with purchases must be closed first, with no holds left, " +
          "and wholly passed on to any database or webhook that follows it.",
      ),
      name.element,
    ],
    action: "Delete sale",
    danger: true,
    wish() {
      if (name.value() !== id) throw new FieldError("That is not this sale's id.", name.input);
      // With its time of creation, a late repeat cannot delete a new sale of the same id.
      const path = withQuery(salePath(id), { saleCreatedAt: createdAt });
      return { title: `Delete ${id}`, method: "DELETE", path, doneIf: "sale-not-found", outcome: saying("Deleted.") };
    },
    done: () => (location.hash = listAddress()),
  });
}
