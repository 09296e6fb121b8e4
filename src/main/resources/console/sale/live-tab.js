import { h, setText } from "../lib/dom.js";
import { stockBar } from "../lib/figures.js";
import { count, plural } from "../lib/format.js";
import { rateChart } from "./chart.js";
import { latestEvents } from "./events.js";
import { itemTable } from "./items.js";

function tile(label, kind) {
  const value = h("dd", { class: "value" });
  const note = h("dd", { class: "muted" });
  return {
    element: h("div", { class: `tile ${kind}` }, h("dt", { class: `key ${kind}` }, label), value, note),
    update(number, text) {
      setText(value, count(number));
      setText(note, text);
    },
  };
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
    update(totals, rates) {
      available.update(totals.available, `of ${plural(totals.stock, "unit")}`);
      held.update(totals.held, "waiting for payment");
      sold.update(totals.sold, `${Math.floor((100 * totals.sold) / (totals.stock || 1))}% of the stock`);
      const peak = Math.max(0, ...rates.map((each) => each.taken));
      rate.update(Math.round(rates.at(-1)?.taken ?? 0), `recent peak ${count(Math.round(peak))}`);
      bar.update(totals);
    },
  };
}

export function liveTab(id, signal) {
  const totals = totalsCard();
  const chart = rateChart();
  const events = latestEvents(id, signal);
  const items = itemTable(id);
  return {
    name: "Live",
    element: h("div", { class: "live" }, totals.element, chart.element, events.element, items.element),
    skusOnScreen: items.skusOnScreen,
    async update(sale, rates) {
      totals.update(sale.totals, rates);
      chart.update(rates);
      items.update(sale.items);
      await events.update(sale);
    },
  };
}
