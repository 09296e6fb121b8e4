// What can be changed about an item, in the form of rules/rules.js.
import { count, quoted } from "../lib/format.js";

export const ITEM_RULES = [
  {
    name: "name",
    label: "Name",
    kind: "text",
    field: { maxlength: 200, placeholder: "None", hint: "Buyers and staff see it in place of the SKU." },
    inWords: (name) => `named ${quoted(name)}`,
    unset: "no name",
  },
  {
    name: "limitPerBuyer",
    label: "Item limit per buyer",
    kind: "number",
    field: { min: 1, placeholder: "None" },
    inWords: (limit) => `${count(limit)} per buyer`,
    unset: "no limit",
  },
  {
    name: "capacityOnly",
    label: "Capacity only",
    kind: "tick",
    field: { hint: "Other items use it, as tickets use a floor. Nobody can buy it by itself." },
    inWords: () => "capacity only",
    unset: "sold by itself",
  },
  { name: "paused", inWords: () => "paused", unset: "not paused" },
];

/** The fields that an event names for an item, in words. */
export function itemChangeInWords(item) {
  return ITEM_RULES.filter(({ name }) => name in item)
    .map(({ name, inWords, unset }) => (item[name] ? inWords(item[name]) : unset))
    .join(", ");
}
