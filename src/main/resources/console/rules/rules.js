// Every rule of a sale, once. Forms, summaries, events and refusals all take their words from here.
import { count, dateAndTime, duration, quoted } from "../lib/format.js";

const MOST_SECONDS = 30 * 86_400;

/**
 * `name` is the API's. `inWords` gets a value that is set, and `unset` stands for none. `fixed` rules are set at
 * creation. `ifPast` says what a time that has already passed would do.
 */
export const SALE_RULES = [
  {
    name: "opensAt",
    label: "Opens",
    kind: "time",
    field: { hint: "Empty: at once." },
    inWords: (time) => `opens ${dateAndTime(time)}`,
    unset: "opens at once",
    ifPast: "The sale then opens at once.",
  },
  {
    name: "closesAt",
    label: "Closes",
    kind: "time",
    field: { hint: "Empty: never." },
    inWords: (time) => `closes ${dateAndTime(time)}`,
    unset: "never closes",
    ifPast: "The sale then closes at once.",
  },
  {
    name: "holdSeconds",
    label: "Hold, in seconds",
    kind: "number",
    field: { max: MOST_SECONDS, placeholder: "600", hint: "The time to pay. 0 sells at once." },
    inWords: (seconds) => (seconds === 0 ? "sells without a hold" : `holds last ${duration(seconds)}`),
  },
  {
    name: "maxHoldSeconds",
    label: "Longest hold, in seconds",
    kind: "number",
    field: { max: MOST_SECONDS, placeholder: "Three times the hold", hint: "With all extensions." },
    inWords: (seconds) => `longest hold ${duration(seconds)}`,
  },
  {
    name: "presaleOpensAt",
    label: "Presale starts",
    kind: "time",
    field: { hint: "Empty: no presale." },
    inWords: (time) => `presale from ${dateAndTime(time)}`,
    unset: "no presale",
    ifPast: "The presale then starts at once.",
  },
  {
    name: "limitPerBuyer",
    label: "Limit per buyer",
    kind: "number",
    field: { min: 1, placeholder: "None", hint: "Units across the whole sale." },
    inWords: (limit) => `${count(limit)} per buyer`,
    unset: "no limit per buyer",
  },
  {
    name: "limitCountsRefunded",
    label: "Refunded units count towards limits",
    kind: "tick",
    fixed: true,
    field: { hint: "Once per customer, for good. This cannot be changed later." },
    inWords: () => "refunds count towards limits",
  },
];

export const QUEUE_RULES = [
  {
    name: "turnSeconds",
    label: "Turn, in seconds",
    kind: "number",
    field: {
      max: MOST_SECONDS,
      placeholder: "As long as a hold",
      hint: "The time to reach checkout. 0 sells at once.",
    },
    inWords: (seconds) => (seconds === 0 ? "a turn sells at once" : `turns last ${duration(seconds)}`),
  },
  {
    name: "maxHeld",
    label: "Most units held at once",
    kind: "number",
    field: { min: 1, placeholder: "No limit", hint: "It paces your checkout." },
    inWords: (units) => `at most ${count(units)} held at once`,
    unset: "no limit on units held",
  },
  {
    name: "title",
    label: "Title",
    kind: "text",
    field: { placeholder: "None", hint: "Buyers see it on the waiting page." },
    inWords: (title) => `titled ${quoted(title)}`,
    unset: "no title",
  },
  {
    name: "checkoutUrl",
    label: "Checkout address",
    kind: "text",
    field: { type: "url", maxlength: null, placeholder: "https://", hint: "Where buyers are sent at their turn." },
    inWords: (url) => `checkout at ${url}`,
    unset: "no checkout address",
  },
];

const isSet = (value) => value != null && value !== false;

/** The rules that are set, in words; with `names`, only those. */
export function rulesInWords(rules, values, names) {
  return rules
    .filter(({ name }) => isSet(values[name]) && (!names || names.includes(name)))
    .map(({ name, inWords }) => inWords(values[name]));
}

function differences(rules, before, after) {
  return rules
    .filter(({ name }) => (before[name] ?? null) !== (after[name] ?? null))
    .map(({ name, inWords, unset }) => (isSet(after[name]) ? inWords(after[name]) : unset));
}

/** The rules that are no longer as `asked`, as they are now. Empty if all are. */
export function undoneInWords(rules, asked, present) {
  // An emptied rule that has a default comes back as that default.
  const comparable = rules.filter(({ name, unset }) => name in asked && (asked[name] !== null || unset));
  return differences(comparable, asked, present).join(", ");
}

function queueDifferences(before, after) {
  if (before && after) return differences(QUEUE_RULES, before, after);
  if (after) return ["queue added"];
  return before ? ["queue removed"] : [];
}

/** What differs between two states of a sale's rules, in words. */
export function changesInWords(before, after) {
  const pausing = after.paused ? "paused" : "resumed";
  return [
    ...(before.paused === after.paused ? [] : [pausing]),
    ...differences(SALE_RULES, before, after),
    ...queueDifferences(before.queue, after.queue),
  ];
}
