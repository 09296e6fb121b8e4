// One sale: its heading and actions, above one tab.
import { h, setText } from "../lib/dom.js";
import { badge, countdown, shortageBadge } from "../lib/figures.js";
import { notice } from "../lib/form.js";
import { count, duration, timeOfDay } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { saleActions } from "./actions.js";
import { rateHistoryOf } from "./rates.js";
import { saleReader } from "./reader.js";

function rulesInWords({ holdSeconds, limitPerBuyer }) {
  const hold = holdSeconds === 0 ? "Sells without a hold" : `Holds last ${duration(holdSeconds)}`;
  return limitPerBuyer ? `${hold} · ${count(limitPerBuyer)} per buyer` : hold;
}

function tabLinks(id, current) {
  const links = Object.entries({ Live: "", Purchases: "/purchases" }).map(([name, path]) =>
    h("a", { href: `#/sales/${id}${path}`, "aria-current": name === current && "page" }, name),
  );
  return h("nav", { class: "tabs", "aria-label": "Sale" }, links);
}

/**
 * A tab has a `name` and an `element`. One that is live also has `update(sale, rates)` and `skusOnScreen()`.
 * Any part of the page asks for a reading at once by dispatching a bubbling "refresh" event.
 */
export function salePage(id, tab, signal) {
  const readSale = saleReader(id, signal);
  const ratesWith = rateHistoryOf(id);
  const state = badge();
  const shortage = shortageBadge();
  const schedule = h("strong", { role: "timer" });
  const rules = h("span", { class: "muted" });
  const actions = saleActions(id);
  const failure = notice();
  const content = h("div", { class: "stack", hidden: true }, tabLinks(id, tab.name), tab.element);
  let readAt = null;

  async function task() {
    const sale = await readSale(tab.skusOnScreen?.() ?? []);
    readAt = sale.now;
    content.hidden = actions.element.hidden = false;
    state.update(sale.state);
    shortage.update(sale.totals);
    setText(schedule, countdown(sale));
    setText(rules, rulesInWords(sale));
    actions.update(sale);
    const rates = ratesWith(sale);
    await tab.update?.(sale, rates);
  }

  function report(error) {
    const stale = error !== null && readAt !== null;
    content.classList.toggle("stale", stale);
    failure.show(stale ? `${error.message} These figures are from ${timeOfDay(readAt)}.` : error?.message);
  }

  const title = h(
    "div",
    {},
    h("div", { class: "title" }, h("h1", {}, id), state.element, shortage.element),
    h("p", { class: "subtitle" }, schedule, rules),
  );
  return h(
    "div",
    { class: "stack", onrefresh: poll({ everyMillis: 1000, signal, task, report }) },
    h("header", { class: "heading" }, title, actions.element),
    failure.element,
    content,
  );
}
