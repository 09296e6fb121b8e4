// The list of sales, a page at a time.
import { read, withQuery } from "../lib/api.js";
import { h, keyedRows, setText, table, tableRow } from "../lib/dom.js";
import { badge, countdown, shortageBadge, stockBar } from "../lib/figures.js";
import { notice } from "../lib/form.js";
import { count } from "../lib/format.js";
import { pager } from "../lib/pager.js";
import { poll } from "../lib/poll.js";

const PAGE_SIZE = 25;
const COLUMNS = {
  Sale: "name",
  State: "state",
  Schedule: "wide muted",
  Progress: "progress",
  Available: "number",
  Held: "number",
  Sold: "number",
  Items: "number",
};

function saleRow({ id }) {
  const state = badge();
  const shortage = shortageBadge();
  const bar = stockBar();
  const schedule = h("span");
  const counts = ["available", "held", "sold", "items"].map((name) => ({ name, element: h("span") }));
  const link = h("a", { href: `#/sales/${id}` }, id);
  return {
    element: tableRow(COLUMNS, [
      [link, shortage.element],
      state.element,
      schedule,
      bar.element,
      ...counts.map((each) => each.element),
    ]),
    update(sale) {
      state.update(sale.state);
      shortage.update(sale.totals);
      bar.update(sale.totals);
      setText(schedule, countdown(sale));
      for (const { name, element } of counts) setText(element, count(sale.totals[name]));
    },
  };
}

export function listPage(signal) {
  let cursors = [null];
  let page = 0;
  const failure = notice();
  const body = h("tbody");
  const showRows = keyedRows(body, (sale) => sale.id, saleRow);
  const pages = pager((by) => {
    page = Math.max(0, Math.min(page + by, cursors.length - 1));
    refresh();
  });
  const list = h("div", { class: "card", hidden: true }, table(COLUMNS, body), pages.element);
  const empty = h(
    "div",
    { class: "card empty", hidden: true },
    h("h2", {}, "No sales yet"),
    h("p", {}, "Create one by typing its items, or from a spreadsheet."),
  );

  async function load() {
    const asked = page;
    const { sales, next } = await read(withQuery("/v1/sales", { limit: PAGE_SIZE, cursor: cursors[asked] }), signal);
    if (asked !== page) return;
    cursors = [...cursors.slice(0, page + 1), ...(next ? [next] : [])];
    list.hidden = sales.length === 0 && cursors.length === 1;
    empty.hidden = !list.hidden;
    showRows(sales);
    pages.update(`Page ${page + 1}`, page > 0, Boolean(next));
  }

  const refresh = poll({ everyMillis: 2000, signal, task: load, report: (error) => failure.show(error?.message) });
  const create = h("a", { class: "button primary", href: "#/new" }, "New sale");
  return h(
    "div",
    { class: "stack" },
    h("header", { class: "heading" }, h("h1", {}, "Sales"), create),
    failure.element,
    list,
    empty,
  );
}
