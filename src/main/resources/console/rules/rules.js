// Every rule of a sale, once. Forms, summaries, events and refusals all take their words from here.
import { count, dateAndTime, duration, quoted } from "../lib/format.js";

const MOST_SECONDS = 30 * 86_400;
const MOST_KEPT_SECONDS = 3650 * 86_400;
const ADDRESS = { type: "url", maxlength: null, placeholder: "https://" };

/**
 * `name` is the API's, and `group` its heading in a form. `inWords` gets a value that is set, and `unset` stands for
 * none. `fixed` rules are set at creation. `ifPast` says what a time that has already passed would do.
 */
export const SALE_RULES = [
  {
    name: "opensAt",
    group: "Schedule",
    label: "Opens",
    kind: "time",
    field: { hint: "Empty: at once." },
    inWords: (time) => `opens ${dateAndTime(time)}`,
    unset: "opens at once",
    ifPast: "The sale then opens at once.",
  },
  {
    name: "closesAt",
    group: "Schedule",
    label: "Closes",
    kind: "time",
    field: { hint: "Empty: never." },
    inWords: (time) => `closes ${dateAndTime(time)}`,
    unset: "never closes",
    ifPast: "The sale then closes at once.",
  },
  {
    name: "presaleOpensAt",
    group: "Schedule",
    label: "Presale starts",
    kind: "time",
    field: { hint: "Empty: no presale." },
    inWords: (time) => `presale from ${dateAndTime(time)}`,
    unset: "no presale",
    ifPast: "The presale then starts at once.",
  },
  {
    name: "deleteAfterSeconds",
    group: "Schedule",
    label: "Delete after closing",
    kind: "duration",
    field: { maxSeconds: MOST_KEPT_SECONDS, placeholder: "Never", hint: "With all its purchases, for good." },
    inWords: (seconds) => (seconds === 0 ? "deleted on closing" : `deleted ${duration(seconds)} after closing`),
    unset: "never deleted",
  },
  {
    name: "holdSeconds",
    group: "Holds and limits",
    label: "Hold, in seconds",
    kind: "number",
    field: { max: MOST_SECONDS, placeholder: "600", hint: "The time to pay. 0 sells at once." },
    inWords: (seconds) => (seconds === 0 ? "sells without a hold" : `holds last ${duration(seconds)}`),
  },
  {
    name: "maxHoldSeconds",
    group: "Holds and limits",
    label: "Longest hold, in seconds",
    kind: "number",
    field: { max: MOST_SECONDS, placeholder: "Three times the hold", hint: "With all extensions." },
    inWords: (seconds) => `longest hold ${duration(seconds)}`,
  },
  {
    name: "limitPerBuyer",
    group: "Holds and limits",
    label: "Limit per buyer",
    kind: "number",
    field: { min: 1, placeholder: "None", hint: "Units across the whole sale." },
    inWords: (limit) => `${count(limit)} per buyer`,
    unset: "no limit per buyer",
  },
  {
    name: "limitCountsRefunded",
    group: "Holds and limits",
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
    group: "Turns",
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
    group: "Turns",
    label: "Most units held at once",
    kind: "number",
    field: { min: 1, placeholder: "No limit", hint: "It paces your checkout." },
    inWords: (units) => `at most ${count(units)} held at once`,
    unset: "no limit on units held",
  },
  {
    name: "joinClosesAt",
    group: "Entries",
    label: "Entries close",
    kind: "time",
    field: { hint: "Before the opening, it leaves time to review them." },
    inWords: (time) => `entries until ${dateAndTime(time)}`,
    unset: "entries stay open",
    ifPast: "Nobody can then join the queue.",
  },
  {
    name: "endsAt",
    group: "Entries",
    label: "Queue ends",
    kind: "time",
    field: { hint: "All who still wait are then cancelled." },
    inWords: (time) => `queue until ${dateAndTime(time)}`,
    unset: "the queue never ends",
    ifPast: "The queue then ends at once, and all who wait are cancelled for good.",
  },
  {
    name: "publicJoin",
    group: "Entries",
    label: "Browsers may join with a signed pass",
    kind: "tick",
    field: { hint: "Your shop then sees only the winners. The sale needs a limit per buyer." },
    inWords: () => "browsers may join",
    unset: "only the shop may join buyers",
  },
  {
    name: "title",
    group: "Waiting page",
    label: "Title",
    kind: "text",
    field: { placeholder: "None" },
    inWords: (title) => `titled ${quoted(title)}`,
    unset: "no title",
  },
  {
    name: "message",
    group: "Waiting page",
    label: "Message",
    kind: "text",
    field: { maxlength: 500, placeholder: "None" },
    inWords: (message) => `message ${quoted(message)}`,
    unset: "no message",
  },
  {
    name: "checkoutUrl",
    group: "Waiting page",
    label: "Checkout address",
    kind: "text",
    field: { ...ADDRESS, hint: "Where buyers are sent at their turn." },
    inWords: (url) => `checkout at ${url}`,
    unset: "no checkout address",
  },
  {
    name: "shopUrl",
    group: "Waiting page",
    label: "Shop address",
    kind: "text",
    field: { ...ADDRESS, hint: "The way back when a wait is over." },
    inWords: (url) => `shop at ${url}`,
    unset: "no shop address",
  },
  {
    name: "logoUrl",
    group: "Waiting page",
    label: "Logo address",
    kind: "text",
    field: ADDRESS,
    inWords: (url) => `logo from ${url}`,
    unset: "no logo",
  },
  {
    name: "accent",
    group: "Waiting page",
    label: "Colour",
    kind: "text",
    field: { placeholder: "#rrggbb" },
    inWords: (colour) => `colour ${colour}`,
    unset: "the usual colour",
  },
];

const isSet = (value) => value != null && value !== false;

/** A flag that is off is false in an answer, and null in a form. */
export const isSame = (one, other) => one === other || (!isSet(one) && !isSet(other));

/** The rules that are set, in words; with `names`, only those. */
export function rulesInWords(rules, values, names) {
  return rules
    .filter(({ name }) => isSet(values[name]) && (!names || names.includes(name)))
    .map(({ name, inWords }) => inWords(values[name]));
}

function differences(rules, before, after) {
  return rules
    .filter(({ name }) => !isSame(before[name], after[name]))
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
