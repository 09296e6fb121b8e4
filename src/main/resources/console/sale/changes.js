// Pausing, closing, changing and deleting a sale, and its queue.
import { openForm } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { FieldError } from "../lib/form.js";
import { textInput } from "../lib/inputs.js";
import { listAddress } from "../list/page.js";
import { questionAbout, ruleFields } from "../rules/fields.js";
import { QUEUE_RULES, SALE_RULES } from "../rules/rules.js";
import { salePath, withQuery } from "../service/api.js";
import { serviceNow } from "../service/clock.js";
import { forget, send, unsettledIntent } from "../service/intent.js";
import { uncopiedNotice } from "./uncopied.js";

const patch = (id, title, body) => ({ title, method: "PATCH", path: salePath(id), body });
const explanation = (text) => h("p", { class: "muted" }, text);
const isEmpty = (object) => Object.keys(object).length === 0;

export function pause(id) {
  const wish = { kind: "pause", target: id, ...patch(id, `Pause ${id}`, { paused: true }) };
  // Pressed anew it must stop the sale now, whatever became of an earlier pause.
  if (unsettledIntent(wish)) forget(unsettledIntent(wish));
  send(wish);
}

export function resume(id) {
  send({ kind: "resume", target: id, ...patch(id, `Resume ${id}`, { paused: false }) });
}

export function closeSale({ id, queue }) {
  openForm({
    title: `Close ${id}`,
    kind: "close",
    target: id,
    content: explanation(
      `From now on nobody can buy${queue ? " or join the queue, and no turn starts" : ""}. Holds can still be confirmed. ` +
        "To reopen the sale, change its closing time under Edit rules.",
    ),
    action: "Close sale",
    danger: true,
    wish: () => patch(id, `Close ${id}`, { closesAt: serviceNow() }),
  });
}

export function editRules(sale) {
  const changeable = SALE_RULES.filter(({ fixed }) => !fixed);
  const fields = ruleFields(changeable, sale);
  openForm({
    title: "Schedule and rules",
    kind: "changeRules",
    target: sale.id,
    content: fields.element,
    action: "Save",
    reversible: true,
    wish() {
      const edited = fields.edited();
      if (isEmpty(edited)) return null;
      return {
        ...patch(sale.id, `Change the rules of ${sale.id}`, edited),
        question: questionAbout(SALE_RULES, edited),
      };
    },
  });
}

export function addQueue({ id }) {
  const fields = ruleFields(QUEUE_RULES);
  openForm({
    title: "Add a queue",
    kind: "addQueue",
    target: id,
    content: [
      explanation("Buyers whom your shop lets wait get the units that come back or are added, in a fair order."),
      fields.element,
    ],
    action: "Add queue",
    wish: () => patch(id, `Add a queue to ${id}`, { queue: fields.edited() }),
  });
}

export function editQueue({ id, queue }) {
  const fields = ruleFields(QUEUE_RULES, queue);
  openForm({
    title: "The queue's settings",
    kind: "changeQueue",
    target: id,
    content: fields.element,
    action: "Save",
    reversible: true,
    wish() {
      const edited = fields.edited();
      return isEmpty(edited) ? null : patch(id, `Change the queue of ${id}`, { queue: edited });
    },
  });
}

export function removeQueue({ id }) {
  openForm({
    title: "Remove the queue",
    kind: "removeQueue",
    target: id,
    content: explanation("The fastest buyer then wins again. A queue can be removed only while nobody waits."),
    action: "Remove queue",
    danger: true,
    wish: () => patch(id, `Remove the queue of ${id}`, { queue: null }),
  });
}

export function deleteSale(sale) {
  const { id, createdAt } = sale;
  const name = textInput(`Type ${id} to confirm`, { required: true });
  openForm({
    title: `Delete ${id}`,
    kind: "deleteSale",
    target: id,
    content: [
      explanation(
        "Its items, purchases and history go for good. A sale with purchases must be closed first, with no holds left, " +
          "and wholly passed on to any database or webhook that follows it.",
      ),
      uncopiedNotice(sale),
      name.element,
    ],
    action: "Delete sale",
    danger: true,
    wish() {
      if (name.value() !== id) throw new FieldError("That is not this sale's id.", name.input);
      // With its time of creation, a late repeat cannot delete a new sale of the same id.
      const path = withQuery(salePath(id), { saleCreatedAt: createdAt });
      return { title: `Delete ${id}`, method: "DELETE", path, doneIf: "sale-not-found" };
    },
    done: () => (location.hash = listAddress()),
  });
}
