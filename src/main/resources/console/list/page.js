// The list of sales, a page at a time. Its search and page are in the address, and the link to it leads back there.
import { replaceAddress } from "../frame/address.js";
import { h, keyedRows, setText, table } from "../lib/dom.js";
import { capitalized } from "../lib/format.js";
import { pager } from "../lib/pager.js";
import { read, withQuery } from "../service/api.js";
import { may } from "../service/role.js";
import { watch } from "../service/watch.js";
import { COLUMNS, saleRow, unreadableRow } from "./row.js";

const PAGE_SIZE = 25;
/** The API has no search for sales, so a search reads them all, in larger pages. */
const SEARCH_PAGE_SIZE = 200;
const STATES = ["scheduled", "open", "paused", "closed"];

/** Reads from `cursor` until it has a page's worth of sales in `state` whose id contains `find`, or there are no more. */
async function readSales({ find, state }, cursor, signal) {
  const text = find.trim().toLowerCase();
  const entries = [];
  let next = cursor;
  do {
    const limit = text ? SEARCH_PAGE_SIZE : PAGE_SIZE - entries.length;
    const page = await read(withQuery("/v1/sales", { state, limit, cursor: next }), signal);
    const unreadable = page.unreadable?.map((id) => ({ id, unreadable: true })) ?? [];
    entries.push(...[...page.sales, ...unreadable].filter(({ id }) => id.toLowerCase().includes(text)));
    next = page.next;
  } while (next && entries.length < PAGE_SIZE);
  return { entries: entries.sort((one, other) => (one.id < other.id ? -1 : 1)), next };
}

function noneInWords({ find, state }) {
  if (state) return find ? `No ${state} sale's id contains that text.` : `No sale is ${state}.`;
  return find ? "No sale's id contains that text." : "No sales yet.";
}

const linkToList = () => document.getElementById("to-sales");

/** The list's address, at the page and search where it was left. */
export const listAddress = () => linkToList().hash;

export function listPage(query, signal) {
  /** `after` has the cursor of each page up to this one, but for the first. */
  let place = {
    find: query.get("find") ?? "",
    state: STATES.find((state) => state === query.get("state")),
    after: query.getAll("after"),
  };
  let next = null;
  const body = h("tbody");
  const showRows = keyedRows(
    body,
    ({ id, unreadable }) => (unreadable ? `${id}?` : id),
    (sale) => (sale.unreadable ? unreadableRow(sale) : saleRow(sale)),
  );
  const pages = pager((by) => {
    if (by < 0) goTo({ ...place, after: place.after.slice(0, -1) });
    else if (next) goTo({ ...place, after: [...place.after, next] });
  });
  const list = h("div", { class: "card", hidden: true }, table(COLUMNS, body), pages.element);
  const none = h("p", { class: "card empty", hidden: true });

  const remember = () => (linkToList().href = withQuery("#/", place));

  function goTo(another) {
    place = another;
    next = null;
    replaceAddress(remember());
    refresh();
  }

  async function task() {
    const asked = place;
    const page = await readSales(asked, asked.after.at(-1), signal);
    if (asked !== place) return;
    next = page.next;
    list.hidden = page.entries.length === 0 && place.after.length === 0;
    none.hidden = !list.hidden;
    setText(none, noneInWords(place));
    showRows(page.entries);
    pages.update(`Page ${place.after.length + 1}`, place.after.length > 0, Boolean(next));
  }

  const { age, refresh } = watch({ everyMillis: 2000, signal, task });
  remember();
  const search = h("input", {
    type: "search",
    value: place.find,
    placeholder: "Find a sale",
    "aria-label": "Find a sale",
    oninput: () => goTo({ ...place, find: search.value, after: [] }),
  });
  const states = h(
    "select",
    { "aria-label": "State", onchange: () => goTo({ ...place, state: states.value, after: [] }) },
    h("option", { value: "" }, "Any state"),
    STATES.map((value) => h("option", { value, selected: value === place.state }, capitalized(value))),
  );
  const create = may("manage") && h("a", { class: "button primary", href: "#/new" }, "New sale");
  const heading = h(
    "header",
    { class: "heading" },
    h("div", { class: "title" }, h("h1", {}, "Sales"), age),
    h("div", { class: "buttons" }, search, states, create),
  );
  return h("div", { class: "stack" }, heading, list, none);
}
