// One sale: its heading and actions, above one tab.
import { h, setText } from "../lib/dom.js";
import { badge, countdown, shortageBadge, stateOf } from "../lib/figures.js";
import { capitalized } from "../lib/format.js";
import { rulesInWords, SALE_RULES } from "../rules/rules.js";
import { noteTime } from "../service/clock.js";
import { watch } from "../service/watch.js";
import { saleActions } from "./actions.js";
import { rateHistoryOf } from "./rates.js";
import { saleReader } from "./reader.js";
import { unitsOf } from "./units.js";

function summaryOf(sale) {
  const ahead = ["presaleOpensAt", "opensAt", "closesAt"].filter((name) => sale[name] > sale.now);
  const shown = [...ahead, "holdSeconds", "limitPerBuyer", "limitCountsRefunded", "deleteAfterSeconds"];
  return rulesInWords(SALE_RULES, sale, shown).map(capitalized).join(" · ");
}

function tabLinks(id, current, age) {
  const links = Object.entries({ Live: "", Purchases: "/purchases", Report: "/report" }).map(([name, path]) =>
    h("a", { href: `#/sales/${id}${path}`, "aria-current": name === current && "page" }, name),
  );
  return h("nav", { class: "tabs", "aria-label": "Sale" }, links, age);
}

/**
 * A tab has a `name`, an `element` and `update(sale, rates)`, and perhaps `skusOnScreen()`. If it `isLive`, its age is shown.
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

  async function task() {
    const sale = await readSale(tab.skusOnScreen?.() ?? []);
    noteTime(sale.now);
    content.hidden = actions.buttons.hidden = false;
    state.update(stateOf(sale));
    shortage.update(unitsOf(sale));
    setText(schedule, countdown(sale));
    setText(rules, summaryOf(sale));
    actions.update(sale);
    const rates = ratesWith(sale);
    await tab.update(sale, rates);
  }

  const { age, refresh } = watch({ everyMillis: 1000, signal, task });
  const content = h(
    "div",
    { class: "stack", hidden: true },
    actions.hints,
    tabLinks(id, tab.name, tab.isLive ? age : null),
    tab.element,
  );
  const heading = h(
    "header",
    { class: "sale-heading" },
    h("div", { class: "title" }, h("h1", {}, id), state.element, shortage.element),
    actions.buttons,
    h("p", { class: "subtitle" }, schedule, rules),
  );
  return h("div", { class: "stack", onrefresh: refresh }, heading, content);
}
