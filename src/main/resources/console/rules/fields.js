import { h } from "../lib/dom.js";
import { numberInput, textInput, tickInput, timeInput } from "../lib/inputs.js";

const INPUTS = { time: timeInput, number: numberInput, text: textInput, tick: tickInput };

/**
 * Rules as form fields, filled from `current`. `edited()` gives only what differs from that, so that a colleague's
 * change to another rule stays. A field that was emptied is null, which brings back its default.
 */
export function ruleFields(rules, current = {}) {
  const inputs = rules.map(({ name, label, kind, field }) => ({
    name,
    ...INPUTS[kind](label, { ...field, value: current[name] }),
  }));
  return {
    element: h(
      "div",
      { class: "fields" },
      inputs.map(({ element }) => element),
    ),
    edited: () =>
      Object.fromEntries(
        inputs.map(({ name, value }) => [name, value()]).filter(([name, value]) => value !== (current[name] ?? null)),
      ),
  };
}
