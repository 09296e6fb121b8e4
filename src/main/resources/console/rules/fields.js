import { h } from "../lib/dom.js";
import { durationInput, numberInput, textInput, tickInput, timeInput } from "../lib/inputs.js";
import { isSame } from "./rules.js";

const INPUTS = { time: timeInput, number: numberInput, duration: durationInput, text: textInput, tick: tickInput };

function fieldGroup([heading, inputs]) {
  const fields = h(
    "div",
    { class: "fields" },
    inputs.map(({ element }) => element),
  );
  return heading ? h("fieldset", { class: "group" }, h("legend", {}, heading), fields) : fields;
}

/**
 * Rules as form fields, filled from `current`. `edited()` gives only what differs from that, so that a colleague's
 * change to another rule stays. A field that was emptied is null, which brings back its default.
 */
export function ruleFields(rules, current = {}) {
  const inputs = rules.map(({ name, group, label, kind, field }) => ({
    name,
    group,
    ...INPUTS[kind](label, { ...field, value: current[name] }),
  }));
  return {
    element: h("div", { class: "stack" }, [...Map.groupBy(inputs, ({ group }) => group)].map(fieldGroup)),
    edited: () =>
      Object.fromEntries(
        inputs.map(({ name, value }) => [name, value()]).filter(([name, value]) => !isSame(value, current[name])),
      ),
  };
}
