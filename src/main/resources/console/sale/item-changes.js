// Naming, limiting and pausing an item.
import { openForm } from "../lib/dialog.js";
import { userText } from "../lib/dom.js";
import { ruleFields } from "../rules/fields.js";
import { ITEM_RULES } from "../rules/item-rules.js";
import { nameAndSku } from "../service/items.js";
import { explanation, isEmpty, patch } from "./changes.js";

function openItemForm(id, item, verb, { change, ...form }) {
  openForm({
    title: [`${verb} `, userText(nameAndSku(item))],
    kind: `${verb.toLowerCase()}Item`,
    target: `${id} ${item.sku}`,
    reversible: true,
    ...form,
    wish() {
      const fields = change();
      return isEmpty(fields)
        ? null
        : patch(id, `${verb} ${nameAndSku(item)}`, { items: [{ sku: item.sku, ...fields }] });
    },
  });
}

export function editItem(id, item) {
  const fields = ruleFields(
    ITEM_RULES.filter(({ kind }) => kind),
    item,
  );
  openItemForm(id, item, "Edit", { content: fields.element, action: "Save", change: fields.edited });
}

export function pauseItem(id, item) {
  openItemForm(id, item, "Pause", {
    content: explanation(
      "Nobody gets this item, or one that uses it. Those who wait for it keep their places, and holds can still be confirmed.",
    ),
    action: "Pause item",
    change: () => ({ paused: true }),
  });
}

export function resumeItem(id, item) {
  openItemForm(id, item, "Resume", {
    content: explanation("It goes back on sale, first to those who wait for it."),
    action: "Resume item",
    change: () => ({ paused: false }),
  });
}
