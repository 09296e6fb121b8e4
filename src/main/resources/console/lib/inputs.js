// Fields that know what they hold. Each is `{element, input, value()}`, where `value` gives null for an empty field
// and throws a FieldError where it would have to guess.
import { h } from "./dom.js";
import { FieldError, labelled, textBox } from "./form.js";
import { count, quoted } from "./format.js";
import { instantsAt, timeZone, wallClock, withOffset } from "./time.js";

const MOST_UNITS = 1e12;
const SECONDS_IN = { days: 86_400, hours: 3600, minutes: 60, seconds: 1 };

export function textInput(label, { hint, ...attributes } = {}) {
  const input = textBox({ maxlength: 255, ...attributes });
  return { element: labelled(label, input, hint), input, value: () => input.value.trim() || null };
}

function faultOfNumber(text, min, max) {
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    const [fraction, thousands] = [text.replace(",", "."), text.replace(/[.,]/, "")].map(Number);
    return `${quoted(text)} could mean ${fraction} or ${thousands}. Type digits only.`;
  }
  if (!/^[+-]?\d+$/.test(text)) return `${quoted(text)} is not a whole number. Type digits only.`;
  return Number(text) < min || Number(text) > max ? `it must be from ${count(min)} to ${count(max)}.` : null;
}

/** Not `type="number"`, which reads 1.000 as 1 or as 1000 by the browser's language, and hides what was typed. */
export function numberInput(label, { min = 0, max = MOST_UNITS, ...attributes } = {}) {
  // A phone's number pad has no minus.
  const { element, input } = textInput(label, { inputmode: min < 0 ? null : "numeric", ...attributes });
  function value() {
    const text = input.value.normalize("NFKC").trim();
    if (text === "" && !input.required) return null;
    const fault = faultOfNumber(text, min, max);
    if (fault) throw FieldError.about(input, fault);
    return Number(text);
  }
  return { element, input, value };
}

/** A number of seconds, typed in a unit of the operator's choice. */
export function durationInput(label, { value: initial = null, maxSeconds, ...attributes }) {
  const units = Object.entries(SECONDS_IN);
  const [, size] = units.find(([, seconds]) => initial % seconds === 0);
  const options = units.map(([name, value]) => h("option", { value, selected: value === size }, name));
  const unit = h("select", { "aria-label": `${label}: unit` }, options);
  const { element, input, value: amount } = numberInput(label, { ...attributes, value: initial && initial / size });
  input.after(unit);
  element.classList.add("duration");
  function value() {
    const seconds = amount() && amount() * Number(unit.value);
    if (seconds > maxSeconds)
      throw FieldError.about(input, `it must be at most ${count(maxSeconds / SECONDS_IN.days)} days.`);
    return seconds;
  }
  return { element, input, value };
}

/** A time in the browser's zone. It refuses one that a clock change skips, and asks about one that comes twice. */
export function timeInput(label, { value: initial = null, hint }) {
  const input = h("input", { type: "datetime-local", step: 1, max: "9999-12-31T23:59:59" });
  input.value = initial ? wallClock(initial) : "";
  const untouched = input.value;
  const which = h("select", { "aria-label": `${label}: which of the two`, hidden: true });
  input.addEventListener("input", () => {
    const instants = input.value ? instantsAt(input.value) : [];
    const options = instants.map((instant) => h("option", { value: instant }, withOffset(instant)));
    which.replaceChildren(h("option", { value: "" }, "That time comes twice. Choose one."), ...options);
    which.hidden = instants.length < 2;
  });
  function value() {
    if (input.value === untouched && !which.value) return initial;
    if (input.value === "") return null;
    const instants = instantsAt(input.value);
    if (instants.length === 0)
      throw FieldError.about(input, `the clocks in ${timeZone} skip that time. Choose another.`);
    if (instants.length === 1) return instants[0];
    if (!which.value) throw FieldError.about(input, `the clocks in ${timeZone} show that time twice. Choose one.`);
    return which.value;
  }
  const element = labelled(label, input, `${timeZone} time. ${hint}`);
  input.after(which);
  return { element, input, value };
}

export function tickInput(label, { value = false, hint } = {}) {
  const input = h("input", { type: "checkbox", checked: value });
  const element = labelled(label, input, hint);
  element.classList.add("tick");
  return { element, input, value: () => input.checked || null };
}
