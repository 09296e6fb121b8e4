// The items, a page at a time: only that page is in the document, and only it is polled.
import { askForRefresh, button, card, h, keyedRows, setText, table, tableRow, userText } from "../lib/dom.js";
import { badge, shortageBadge, stockBar } from "../lib/figures.js";
import { cartInWords, count, countOrDash, ratio } from "../lib/format.js";
import { pager } from "../lib/pager.js";
import { nameAndSku, namesIn } from "../service/items.js";
import { may } from "../service/role.js";
import { editItem, pauseItem, resumeItem } from "./item-changes.js";
import { addItem, restock } from "./stock-changes.js";

const PAGE_SIZE = 20;
const COUNTS = ["obtainable", "available", "held", "sold", "stock", "limitPerBuyer"];
const COLUMNS = {
  Item: "name",
  Progress: "progress",
  Wanted: "number wanted",
  Obtainable: "number obtainable",
  Available: "number",
  Held: "number",
  Sold: "number",
  Stock: "number",
  Limit: "number",
  Actions: "actions",
};

/** What waiting carts want, against what could still go to them. */
function demandInWords({ wanted, obtainable, available, held }) {
  const left = available + held;
  if (!wanted) return "";
  // Its own units would make it look plentiful. The row of the used item has the ratio.
  if (obtainable < available) return "limited by what it uses";
  return left === 0 ? "none left" : `${ratio(wanted / left)} × what is left`;
}

function itemRow(id, item) {
  let latest = item;
  const shortage = shortageBadge();
  const bar = stockBar();
  const [wanted, demand] = [h("span"), h("small")];
  const cells = COUNTS.map(() => h("span"));
  const [name, sku, uses] = [userText(), userText(), userText()];
  const traits = badge();
  const paused = badge("paused").element;
  const actions = Object.entries({ Restock: restock, Edit: editItem, Pause: pauseItem, Resume: resumeItem });
  const buttons = actions.map(([label, act]) => button(label, () => act(id, latest), { class: "small" }));
  const [, , pause, resume] = buttons;
  return {
    element: tableRow(COLUMNS, [
      [
        name,
        shortage.element,
        paused,
        traits.element,
        h("small", { class: "id" }, sku),
        item.uses.length > 0 && h("small", {}, "Uses ", uses),
      ],
      bar.element,
      [wanted, demand],
      ...cells,
      may("manage") && buttons,
    ]),
    update(counts) {
      latest = counts;
      setText(name, counts.name ?? counts.sku);
      setText(sku, counts.name ? counts.sku : "");
      setText(uses, cartInWords(counts.uses, namesIn(id)));
      for (const each of buttons) each.ariaLabel = `${each.textContent} ${nameAndSku(counts)}`;
      pause.hidden = counts.paused;
      paused.hidden = resume.hidden = !counts.paused;
      traits.update(counts.capacityOnly ? "capacity only" : "");
      shortage.update({ available: counts.obtainable, soldOut: counts.soldOut });
      bar.update(counts);
      setText(wanted, count(counts.wanted ?? 0));
      setText(demand, demandInWords(counts));
      demand.classList.toggle("doubt", counts.wanted > counts.obtainable + counts.held);
      COUNTS.forEach((field, index) => setText(cells[index], countOrDash(counts[field])));
    },
  };
}

export function itemTable(id) {
  const bySku = new Intl.Collator(undefined, { numeric: true }).compare;
  let items = new Map();
  let sorted = [];
  let matching = [];
  let first = 0;

  const body = h("tbody");
  const showRows = keyedRows(
    body,
    (item) => JSON.stringify([item.sku, item.uses]),
    (item) => itemRow(id, item),
  );
  const none = h("p", { class: "empty", hidden: true }, "No name or SKU contains that text.");
  const pages = pager((by) => turnTo(first + by * PAGE_SIZE));
  const search = h("input", { type: "search", placeholder: "Find an item", "aria-label": "Find an item" });
  const skusOnScreen = () => matching.slice(first, first + PAGE_SIZE);

  function filter() {
    const text = search.value.trim().toLowerCase();
    matching = sorted.filter((sku) => nameAndSku(items.get(sku)).toLowerCase().includes(text));
    if (first >= matching.length) first = 0;
  }

  function render() {
    const skus = skusOnScreen();
    const end = first + skus.length;
    showRows(skus.map((sku) => items.get(sku)));
    none.hidden = skus.length > 0;
    pages.update(`${count(first + 1)}–${count(end)} of ${count(matching.length)}`, first > 0, end < matching.length);
  }

  function turnTo(index) {
    first = index;
    render();
    askForRefresh(body);
  }

  search.addEventListener("input", () => {
    filter();
    turnTo(0);
  });
  const add = may("manage") && button("Add item", () => addItem(id));
  const grid = table(COLUMNS, body);
  return {
    element: card("Items", h("div", { class: "buttons" }, search, add), grid, none, pages.element),
    skusOnScreen,
    update({ items: latest, queue }) {
      grid.classList.toggle("with-queue", Boolean(queue));
      if (latest !== items) {
        items = latest;
        sorted = [...items.keys()].sort(bySku);
        grid.classList.toggle(
          "with-uses",
          [...items.values()].some(({ uses }) => uses?.length > 0),
        );
        filter();
      }
      render();
    },
  };
}
