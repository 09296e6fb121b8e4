// What became of a sale's purchases. It all comes from the sale's counters, so a million cost no more than ten.
import { card, h, keyedRows, setText, table, tableRow } from "../lib/dom.js";
import { badge, tile } from "../lib/figures.js";
import { count, percent, plural, sum } from "../lib/format.js";
import { withQuery } from "../service/api.js";

const COLUMNS = { Status: "name", Meaning: "wide muted", Purchases: "number", Share: "number" };
const MEANINGS = {
  waiting: "Still in the queue",
  held: "Has its units, and time to pay",
  confirmed: "Paid, and not refunded or only in part",
  refunded: "Paid, and refunded in full",
  expired: "Did not pay in time",
  cancelled: "Left, blocked, cancelled by the shop or by staff, or still waiting when the queue ended",
};

function statusRow(id, status) {
  const [number, share] = [h("a", { href: withQuery(`#/sales/${id}/purchases`, { status }) }), h("span")];
  return {
    element: tableRow(COLUMNS, [badge(status).element, MEANINGS[status], number, share]),
    update({ purchases, all }) {
      setText(number, count(purchases));
      setText(share, percent(purchases, all));
    },
  };
}

const tilesCard = (title, tiles) =>
  card(
    title,
    null,
    h(
      "dl",
      { class: "inside" },
      tiles.map(({ element }) => element),
    ),
  );

function queueReport() {
  const tiles = [
    tile("Joined", "waiting"),
    tile("Turns", "taken"),
    tile("Still waiting", "waiting"),
    tile("Got no turn", "available"),
  ];
  const [joined, turns, waiting, gone] = tiles;
  const element = tilesCard("The queue", tiles);
  return {
    element,
    update({ queue }) {
      element.hidden = !queue;
      if (!queue) return;
      const shareOf = (number) => `${percent(number, queue.joined)} of those who joined`;
      joined.update(count(queue.joined), "purchases that had to wait");
      turns.update(count(queue.turns), shareOf(queue.turns));
      waiting.update(count(queue.waiting), shareOf(queue.waiting));
      gone.update(count(queue.joined - queue.turns - queue.waiting), "left or were cancelled first");
    },
  };
}

function paymentReport() {
  const tiles = [
    tile("Purchases", "held"),
    tile("Paid", "sold"),
    tile("Missed", "available"),
    tile("Refunded", "refunded"),
  ];
  const [made, paid, missed, refunded] = tiles;
  return {
    element: tilesCard("All purchases, direct and from a queue", tiles),
    update({ purchases, queue, units }, all) {
      made.update(count(all), queue ? `${count(all - queue.joined)} of them direct, without waiting` : "of any status");
      paid.update(count(purchases.confirmed + purchases.refunded), `${plural(units.sold, "unit")} sold now`);
      missed.update(count(purchases.expired), "their time to pay ran out");
      refunded.update(count(purchases.refunded), "of those paid, in full");
    },
  };
}

export function reportTab(id) {
  const parts = [queueReport(), paymentReport()];
  const body = h("tbody");
  const showRows = keyedRows(
    body,
    ({ status }) => status,
    ({ status }) => statusRow(id, status),
  );
  return {
    name: "Report",
    isLive: true,
    element: h(
      "div",
      { class: "stack report" },
      parts.map(({ element }) => element),
      card("By status", null, table(COLUMNS, body)),
    ),
    update(sale) {
      const all = sum(Object.values(sale.purchases), Number);
      for (const part of parts) part.update(sale, all);
      showRows(Object.keys(MEANINGS).map((status) => ({ status, purchases: sale.purchases[status], all })));
    },
  };
}
