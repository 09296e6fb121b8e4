// What each kind of write did, worked out from the service's answer. A repeat changes nothing and is answered with
// the present state, so no message may assume that what was asked for still holds.
import { stateOf } from "../lib/figures.js";
import {
  cartInWords,
  count,
  dateAndTime,
  duration,
  plural,
  quoted,
  secondsBetween,
  sum,
  timeOfDay,
} from "../lib/format.js";
import { isSameCart, unitsIn } from "../purchases/carts.js";
import { whoActed } from "../purchases/who-acted.js";
import { refundedInAll, refundedOf } from "../purchases/refunded.js";
import { ITEM_RULES } from "../rules/item-rules.js";
import { QUEUE_RULES, SALE_RULES, undoneInWords } from "../rules/rules.js";
import { namesIn } from "./items.js";
import { inOperatorsWords, withLabels } from "./problems.js";

const joined = (sentences) => sentences.filter(Boolean).join(" ");
const done = (...sentences) => ({ state: "done", message: joined(sentences) });
/** It stays on screen until it is dismissed. */
const surprising = (...sentences) => ({ state: "surprising", message: joined(sentences) });
const undone = (how) => surprising(`That went through earlier, but ${how} since.`);
const changedSince = (rules) => surprising(`That went through earlier, but has been changed since: ${rules}.`);

function wasFirst({ actor, at, reason }, verb) {
  const why = reason ? `, with the reason ${quoted(reason)}` : "";
  return `Somebody else was first: it was ${verb}${actor ? ` by ${actor}` : ""} at ${timeOfDay(at)}${why}.`;
}

async function cancel(purchase, intent) {
  const { other } = await whoActed("purchase-cancelled", "status", purchase, intent);
  if (!other) return done("The purchase is cancelled.");
  return surprising(wasFirst(other, "cancelled"), intent.body.reason && "Your reason was not recorded.");
}

async function extend(purchase, intent) {
  if (purchase.status !== "held") return surprising(`The purchase is ${purchase.status} by now.`);
  const { own, other } = await whoActed("purchase-extended", "expiresAt", purchase, intent);
  const until = `held until ${dateAndTime(purchase.expiresAt)}`;
  if (!own && other) return surprising(wasFirst(other, "extended"), `Yours added nothing. It is ${until}.`);
  if (!own) return surprising(`It is still ${until}: that is later already, or the longest hold.`);
  const [asked, given] = [intent.body.seconds, secondsBetween(own.at, own.purchase.expiresAt)];
  const notes = [
    given < asked && `The longest hold allowed only ${duration(given)} of the ${duration(asked)}.`,
    other && (other.at <= own.at ? wasFirst(other, "extended") : "Somebody else has extended it again since."),
  ];
  return (notes.some(Boolean) ? surprising : done)(...notes, `It is ${until}.`);
}

function refund(purchase, { body }) {
  const inAll = refundedInAll(purchase);
  // A refund warns only when it has changed nothing.
  if (purchase.warnings) return surprising("Nothing was refunded: somebody else was first.", inAll);
  const units = unitsIn(body.items);
  const refunded = `Refunded ${plural(units, "unit")}.`;
  const byOthers = refundedOf(purchase) - body.refundedBefore - units;
  if (byOthers > 0) return surprising(refunded, `Somebody else has refunded ${count(byOthers)} more since.`, inAll);
  return done(refunded, inAll);
}

async function exchange(purchase, intent) {
  const has = `It has ${cartInWords(purchase.items, namesIn(purchase.sale))}.`;
  if (!isSameCart(purchase.items, intent.body.items))
    return surprising(undone("it has been exchanged again").message, has);
  if (refundedOf(purchase) > 0) return undone("the purchase has had a refund");
  const { own, other } = await whoActed("purchase-exchanged", "updatedAt", purchase, intent);
  if (!other) return done("Exchanged.", has);
  return surprising(wasFirst(other, "exchanged"), own ? "Yours has replaced that." : "Yours changed nothing.", has);
}

function eraseFound(batches) {
  const results = batches.flatMap((batch) => batch.results);
  const erased = `Erased ${plural(results.filter(({ status }) => status === 200).length, "purchase")}.`;
  const inUse = results.filter(({ status }) => status === 409).length;
  const failed = results.filter(({ status }) => status !== 200 && status !== 409);
  const notes = [
    inUse > 0 && `Not erased, because waiting or held: ${count(inUse)}. Cancel those first.`,
    failed.length > 0 &&
      `Perhaps not erased: ${count(failed.length)}. ${inOperatorsWords(failed[0].body)} Search and erase again.`,
  ];
  return (notes.some(Boolean) ? surprising : done)(erased, ...notes);
}

function block(answers, { repeated }) {
  const cancelled = `That cancelled ${plural(
    sum(answers, (answer) => answer.cancelled),
    "purchase",
  )}`;
  // A repeat does not count what an unanswered attempt has cancelled.
  return done("Blocked.", repeated ? `${cancelled}, besides any that the unanswered attempt did.` : `${cancelled}.`);
}

function itemOutcome(text) {
  return (
    sale,
    {
      body: {
        items: [asked],
      },
    },
  ) => {
    const changed = undoneInWords(
      ITEM_RULES,
      asked,
      sale.items.find(({ sku }) => sku === asked.sku),
    );
    return changed ? changedSince(changed) : done(text);
  };
}

function restock(sale, { body }) {
  const [{ sku, delta }] = body.items;
  const { available } = sale.items.find((item) => item.sku === sku);
  return done(
    `${delta < 0 ? "Removed" : "Added"} ${plural(Math.abs(delta), "unit")}.`,
    `${count(available)} available now.`,
  );
}

function createSale(sale, { status, repeated }) {
  // The API takes the same definition twice without complaint, but the operator meant a new sale.
  if (status === 200 && !repeated) {
    return { state: "refused", message: "A sale with this id exists already, made from the same definition." };
  }
  if (sale.pausedBy === "data-loss")
    return surprising("The sale is created, but paused: Redis lost an earlier sale of this id.");
  return withWarnings("The sale is ready.", sale);
}

function withWarnings(text, { warnings }, ...notes) {
  return warnings ? surprising(text, ...notes, ...warnings.map(withLabels)) : done(text, ...notes);
}

const STATES = {
  open: "open",
  presale: "in its presale",
  scheduled: "not open yet",
  paused: "paused",
  closed: "closed",
};
const presentState = (sale) => `The sale is ${STATES[stateOf(sale)]}.`;

function changeRules(sale, { body, commitmentBefore }) {
  const changed = undoneInWords(SALE_RULES, body, sale);
  const newDraw = commitmentBefore && sale.queue && sale.queue.commitment !== commitmentBefore;
  if (changed) return changedSince(changed);
  return withWarnings("Saved.", sale, presentState(sale), newDraw && "The queue has a new draw.");
}

function queueOutcome(text) {
  return (sale, { body }) => {
    if (!sale.queue) return undone("the queue has been removed");
    const changed = undoneInWords(QUEUE_RULES, body.queue, sale.queue);
    return changed ? changedSince(changed) : withWarnings(text, sale);
  };
}

/** For a time of the queue that was set to now. `inWords` gets the queue. */
function queueTimeOutcome(name, inWords) {
  return ({ queue, now }) => {
    if (!queue) return undone("the queue has been removed");
    return queue[name] && queue[name] <= now ? done(inWords(queue)) : undone("the queue has been reopened");
  };
}

/** By an intent's `kind`. Each gets the answer's body and the intent, and gives the intent's `{state, message}`. */
export const OUTCOMES = {
  cancel,
  extend,
  refund,
  exchange,
  erase: () => done("The purchase's personal data is erased."),
  eraseFound,
  block,
  liftBlocks: () => done("None of them is blocked now."),
  restock,
  editItem: itemOutcome("Saved."),
  pauseItem: itemOutcome("The item is paused. Holds can still be confirmed."),
  resumeItem: itemOutcome("The item is no longer paused."),
  createSale,
  changeRules,
  addItem: (sale) => withWarnings("The item is added.", sale),
  pause: (sale) =>
    sale.paused ? done("Paused. Holds can still be confirmed.") : undone("the sale has been resumed again"),
  resume: (sale) => (sale.paused ? undone("the sale has been paused again") : done("Resumed.", presentState(sale))),
  close: (sale) =>
    sale.state === "closed" ? done("Closed. Holds can still be confirmed.") : undone("the sale has been reopened"),
  addQueue: queueOutcome("The sale has a queue."),
  changeQueue: queueOutcome("Saved."),
  closeEntries: queueTimeOutcome(
    "joinClosesAt",
    ({ waiting }) => `Entries are closed, with ${count(waiting)} waiting.`,
  ),
  endQueue: queueTimeOutcome("endsAt", ({ waiting }) =>
    waiting > 0
      ? `The queue has ended. Still being cancelled: ${count(waiting)}.`
      : "The queue has ended. Nobody waits any more.",
  ),
  removeQueue: (sale) => (sale.queue ? undone("a queue has been added again") : done("The queue is removed.")),
  deleteSale: () => done("Deleted."),
};
