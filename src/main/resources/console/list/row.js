import { h, setText, tableRow } from "../lib/dom.js";
import { badge, countdown, nextDate, shortageBadge, stateOf, stockBar } from "../lib/figures.js";
import { countOrDash } from "../lib/format.js";
import { unitsOf } from "../sale/units.js";

export const COLUMNS = {
  Sale: "name",
  State: "state",
  Schedule: "wide muted",
  Progress: "progress",
  Available: "number",
  Held: "number",
  Sold: "number",
  Waiting: "number",
  Items: "number",
};

export function unreadableRow({ id }) {
  const why = "A newer Stockade has stored this sale. Upgrade this instance to see it.";
  return { element: tableRow(COLUMNS, [id, badge("unreadable").element, why]) };
}

export function saleRow({ id }) {
  const state = badge();
  const shortage = shortageBadge();
  const bar = stockBar();
  const [schedule, date] = [h("span"), h("small")];
  const counts = ["available", "held", "sold", "waiting", "items"].map((name) => ({ name, element: h("span") }));
  const dataLoss = h("small", { class: "doubt" }, "Redis lost data");
  const link = h("a", { href: `#/sales/${id}` }, id);
  return {
    element: tableRow(COLUMNS, [
      [link, shortage.element],
      [state.element, dataLoss],
      [schedule, date],
      bar.element,
      ...counts.map((each) => each.element),
    ]),
    update(sale) {
      state.update(stateOf(sale));
      dataLoss.hidden = sale.pausedBy !== "data-loss";
      const units = unitsOf(sale);
      shortage.update(units);
      bar.update(units);
      setText(schedule, countdown(sale));
      setText(date, nextDate(sale));
      const figures = { ...units, items: sale.totals.items, waiting: sale.queue?.waiting };
      for (const { name, element } of counts) setText(element, countOrDash(figures[name]));
    },
  };
}
