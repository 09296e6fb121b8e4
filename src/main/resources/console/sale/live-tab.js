import { latestEvents, SHOWN_EVENTS } from "../events/latest.js";
import { feedTail } from "../events/tail.js";
import { h } from "../lib/dom.js";
import { stockBar, tile } from "../lib/figures.js";
import { count, countOrDash, percent, plural } from "../lib/format.js";
import { rateChart } from "./chart.js";
import { itemTable } from "./items.js";
import { queueCard } from "./queue.js";
import { unitsOf } from "./units.js";

function noteOnAvailable({ available, stock, shared }) {
  if (available === null) return "see each item: they share capacity";
  return shared && available > 0 ? "at most: items share capacity" : `of ${plural(stock, "unit")}`;
}

function totalsCard() {
  const tiles = [
    tile("Available", "available"),
    tile("Held", "held"),
    tile("Sold", "sold"),
    tile("Taken per second", "taken"),
  ];
  const [available, held, sold, rate] = tiles;
  const bar = stockBar();
  const list = h(
    "dl",
    {},
    tiles.map((each) => each.element),
  );
  return {
    element: h("section", { class: "card totals", "aria-label": "Totals" }, list, bar.element),
    update(units, rates) {
      available.update(countOrDash(units.available), noteOnAvailable(units));
      held.update(count(units.held), "waiting for payment");
      sold.update(count(units.sold), units.stock === null ? "" : `${percent(units.sold, units.stock)} of the stock`);
      const peak = Math.max(0, ...rates.map((each) => each.taken));
      rate.update(count(Math.round(rates.at(-1)?.taken ?? 0)), `recent peak ${count(Math.round(peak))}`);
      bar.update(units);
    },
  };
}

export function liveTab(id, signal) {
  const totals = totalsCard();
  const chart = rateChart();
  const queue = queueCard();
  const readTail = feedTail(id, SHOWN_EVENTS, signal);
  const events = latestEvents(id);
  const items = itemTable(id);
  return {
    name: "Live",
    isLive: true,
    element: h("div", { class: "live" }, totals.element, queue.element, chart.element, events.element, items.element),
    skusOnScreen: items.skusOnScreen,
    async update(sale, rates) {
      totals.update(unitsOf(sale), rates);
      chart.update(rates);
      items.update(sale);
      queue.update(sale, rates);
      events.update(sale, await readTail(sale));
    },
  };
}
