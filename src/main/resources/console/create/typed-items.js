import { button, h } from "../lib/dom.js";
import { repeated } from "../lib/form.js";
import { salePath } from "../service/api.js";
import { itemFields } from "./item-fields.js";

export function typedItems() {
  const items = repeated((remove) => itemFields(button("Remove", remove)), "Add another item");
  items.add();
  return {
    element: h("fieldset", { class: "inside" }, items.element),
    request: (id, rules, queue) => ({ path: salePath(id), body: { ...rules, queue, items: items.values() } }),
  };
}
