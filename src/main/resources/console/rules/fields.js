import { h } from "../lib/dom.js";
import { dateAndSecond, quoted } from "../lib/format.js";
import { numberInput, textInput, tickInput, timeInput } from "../lib/inputs.js";
import { serviceNow } from "../service/clock.js";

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

/** What to ask before saving times that have passed, since a slip in the date takes effect at once. Null for none. */
export function questionAbout(rules, edited) {
  const sentences = rules
    .filter(({ name, ifPast }) => ifPast && edited[name] && edited[name] <= serviceNow())
    .map(
      ({ name, label, ifPast }) => `${quoted(label)} is ${dateAndSecond(edited[name])}, which has passed. ${ifPast}`,
    );
  return sentences.length > 0 ? { title: "Use a time in the past?", sentences, action: "Use it" } : null;
}
