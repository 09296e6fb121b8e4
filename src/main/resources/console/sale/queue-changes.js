// Adding, changing, ending and removing a sale's queue.
import { openForm } from "../lib/dialog.js";
import { plural } from "../lib/format.js";
import { ruleFields } from "../rules/fields.js";
import { questionAbout } from "../rules/questions.js";
import { QUEUE_RULES } from "../rules/rules.js";
import { serviceNow } from "../service/clock.js";
import { explanation, isEmpty, patch } from "./changes.js";

const settings = (id, title, queue) => ({ ...patch(id, title, { queue }), question: questionAbout({ queue }) });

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
    wish: () => settings(id, `Add a queue to ${id}`, fields.edited()),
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
      return isEmpty(edited) ? null : settings(id, `Change the queue of ${id}`, edited);
    },
  });
}

export function closeEntries({ id }) {
  openForm({
    title: "Close the queue's entries",
    kind: "closeEntries",
    target: id,
    content: explanation(
      "From now on nobody joins. Those who wait keep their places, and the draw and the turns go on as planned. " +
        "To reopen the entries, change their closing time under Settings.",
    ),
    action: "Close entries",
    danger: true,
    wish: () => patch(id, `Close the entries of ${id}`, { queue: { joinClosesAt: serviceNow() } }),
  });
}

export function endQueue({ id, queue }) {
  openForm({
    title: "End the queue",
    kind: "endQueue",
    target: id,
    content: [
      explanation(
        `Everybody who waits is cancelled for good: ${plural(queue.waiting, "purchase")} just now. ` +
          "Nobody joins and no turn starts. Holds can still be confirmed.",
      ),
      explanation("While the sale is open, whatever is left or comes back then goes to the fastest buyer."),
    ],
    action: "End queue",
    danger: true,
    wish: () => patch(id, `End the queue of ${id}`, { queue: { endsAt: serviceNow() } }),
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
