// What to ask before saving rules whose effect cannot be taken back.
import { dateAndSecond, duration, plural, quoted, secondsBetween } from "../lib/format.js";
import { serviceNow } from "../service/clock.js";
import { QUEUE_RULES, SALE_RULES } from "./rules.js";

const hasPassed = (time) => time <= serviceNow();

function pastTimes(rules, edited) {
  return rules
    .filter(({ name, ifPast }) => ifPast && edited[name] && hasPassed(edited[name]))
    .map(({ name, label, ifPast }) => ({
      title: "Use a time in the past?",
      action: "Use it",
      sentence: `${quoted(label)} is ${dateAndSecond(edited[name])}, which has passed. ${ifPast}`,
    }));
}

function newDraw({ opensAt }, { queue, state, ...sale }) {
  if (!queue || !opensAt || hasPassed(opensAt)) return null;
  // The opening may have come while the form was open.
  if (!queue.drawnAt && !(state === "scheduled" && hasPassed(sale.opensAt))) return null;
  return {
    title: "Start a new draw?",
    action: "Start a new draw",
    sentence:
      `The queue has been drawn already. Selling stops until ${dateAndSecond(opensAt)}, and all who join by then ` +
      `enter a new draw, with a new commitment. Those who wait now (${plural(queue.waiting, "purchase")}) ` +
      "keep their order, in front.",
  };
}

function dueDeletion(edited, sale) {
  if (!("closesAt" in edited || "deleteAfterSeconds" in edited)) return null;
  const { closesAt, deleteAfterSeconds } = { ...sale, ...edited };
  if (!closesAt || deleteAfterSeconds == null || secondsBetween(closesAt, serviceNow()) < deleteAfterSeconds)
    return null;
  return {
    title: "Let the sale be deleted?",
    action: "Let it be deleted",
    sentence:
      `${duration(deleteAfterSeconds)} after its closing time has passed already. ` +
      "The sale is then deleted for good, with its purchases, as soon as it is no longer in use.",
  };
}

/** `edited` is what would be sent, and `sale` the sale as it stands, if it exists. Null if there is nothing to ask. */
export function questionAbout(edited, sale = {}) {
  const doubts = [
    dueDeletion(edited, sale),
    newDraw(edited, sale),
    ...pastTimes(SALE_RULES, edited),
    ...pastTimes(QUEUE_RULES, edited.queue ?? {}),
  ].filter(Boolean);
  if (doubts.length === 0) return null;
  const [{ title, action }] = doubts;
  return { title, action, sentences: doubts.map(({ sentence }) => sentence) };
}
