// Pausing, closing, changing and deleting a sale.
import { openForm } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { FieldError } from "../lib/form.js";
import { duration } from "../lib/format.js";
import { textInput } from "../lib/inputs.js";
import { ask } from "../lib/modal.js";
import { listAddress } from "../list/page.js";
import { ruleFields } from "../rules/fields.js";
import { questionAbout } from "../rules/questions.js";
import { SALE_RULES } from "../rules/rules.js";
import { salePath, withQuery } from "../service/api.js";
import { serviceNow } from "../service/clock.js";
import { forget, send, unsettledIntent } from "../service/intent.js";
import { uncopiedNotice } from "./uncopied.js";

export const patch = (id, title, body) => ({ title, method: "PATCH", path: salePath(id), body });
export const explanation = (text) => h("p", { class: "muted" }, text);
export const isEmpty = (object) => Object.keys(object).length === 0;

export function pause(id) {
  const wish = { kind: "pause", target: id, ...patch(id, `Pause ${id}`, { paused: true }) };
  // Pressed anew it must stop the sale now, whatever became of an earlier pause.
  if (unsettledIntent(wish)) forget(unsettledIntent(wish));
  send(wish);
}

const AFTER_DATA_LOSS = {
  title: "Resume after a loss of data?",
  sentences: [
    "The units of any purchase that was lost will be sold a second time, unless you have taken them out of the stock.",
  ],
  action: "Resume selling",
};

export async function resume({ id, pausedBy }) {
  if (pausedBy === "data-loss" && !(await ask(AFTER_DATA_LOSS))) return;
  send({ kind: "resume", target: id, ...patch(id, `Resume ${id}`, { paused: false }) });
}

export function closeSale({ id, queue, deleteAfterSeconds }) {
  openForm({
    title: `Close ${id}`,
    kind: "close",
    target: id,
    content: [
      explanation(
        `From now on nobody can buy${queue ? " or join the queue, and no turn starts" : ""}. Holds can still be confirmed. ` +
          "To reopen the sale, change its closing time under Edit rules.",
      ),
      queue?.waiting > 0 && explanation("Those who wait keep their places until you end the queue."),
      deleteAfterSeconds !== null &&
        h(
          "p",
          { class: "notice warning" },
          `By its rules, the sale is deleted ${duration(deleteAfterSeconds)} after it closes.`,
        ),
    ],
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
        commitmentBefore: sale.queue?.commitment,
        question: questionAbout(edited, sale),
      };
    },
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
        "Its items, purchases and history go for good. A sale with purchases must be closed first, with no holds left " +
          "and nobody waiting, and wholly passed on to any database or webhook that follows it.",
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
