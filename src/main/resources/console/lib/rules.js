// A sale's rules as form fields, for creating a sale and for changing one.
import { h } from "./dom.js";
import { field, optionalNumber } from "./form.js";
import { timeZone, wallClock } from "./format.js";

export function ruleFields(sale = {}) {
  const time = (name) => ({ name, type: "datetime-local", step: 1, value: sale[name] && wallClock(sale[name]) });
  const number = (name, min, placeholder) => ({ name, type: "number", min, placeholder, value: sale[name] });
  return h(
    "div",
    { class: "fields" },
    field("Opens", time("opensAt"), `${timeZone} time. Empty: at once.`),
    field("Closes", time("closesAt"), `${timeZone} time. Empty: never.`),
    field("Hold, in seconds", number("holdSeconds", 0, "600"), "The time to pay. 0 sells at once."),
    field("Longest hold, in seconds", number("maxHoldSeconds", 0, "Three times the hold"), "With all extensions."),
    field("Limit per buyer", number("limitPerBuyer", 1, "None"), "Units across the whole sale."),
  );
}

/** What `ruleFields` now hold, as the API takes it. An empty field is null. */
export function rulesIn(fields) {
  const instant = (text) => (text === "" ? null : new Date(text).toISOString());
  const entries = [...fields.querySelectorAll("input")].map(({ name, type, value }) => [
    name,
    type === "number" ? optionalNumber(value) : instant(value),
  ]);
  return Object.fromEntries(entries);
}
