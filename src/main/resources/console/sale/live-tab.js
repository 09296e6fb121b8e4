import { latestEvents, SHOWN_EVENTS } from "../events/latest.js";
import { feedTail } from "../events/tail.js";
import { h } from "../lib/dom.js";
import { stockBar, tile } from "../lib/figures.js";
import { count, plural } from "../lib/format.js";
import { rateChart } from "./chart.js";
import { itemTable } from "./items.js";
import { turnPace } from "./pace.js";
import { queueCard } from "./queue.js";

/** With a queue, more of the feed is read than is shown, to count its turns. */
const SAMPLE = { atFirst: 1000, later: 100 };
const ONLY_SHOWN = { atFirst: SHOWN_EVENTS, later: SHOWN_EVENTS };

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
    update(totals, rates) {
      available.update(count(totals.available), `of ${plural(totals.stock, "unit")}`);
      held.update(count(totals.held), "waiting for payment");
      sold.update(count(totals.sold), `${Math.floor((100 * totals.sold) / (totals.stock || 1))}% of the stock`);
      const peak = Math.max(0, ...rates.map((each) => each.taken));
      rate.update(count(Math.round(rates.at(-1)?.taken ?? 0)), `recent peak ${count(Math.round(peak))}`);
      bar.update(totals);
    },
  };
}

export function liveTab(id, signal) {
  const totals = totalsCard();
  const chart = rateChart();
  const queue = queueCard();
  const paceWith = turnPace();
  const readTail = feedTail(id, signal);
  const events = latestEvents(id);
  const items = itemTable(id);
  return {
    name: "Live",
    element: h("div", { class: "live" }, totals.element, queue.element, chart.element, events.element, items.element),
    skusOnScreen: items.skusOnScreen,
    async update(sale, rates) {
      totals.update(sale.totals, rates);
      chart.update(rates);
      items.update(sale);
      queue.update(sale);
      const tail = await readTail(sale, sale.queue ? SAMPLE : ONLY_SHOWN);
      events.update(sale, tail);
      queue.updatePace(paceWith(sale.now, tail));
    },
  };
}
