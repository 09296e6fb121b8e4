import { card, h, keyedRows, setText, userText } from "../lib/dom.js";
import { badge } from "../lib/figures.js";
import { count, dateAndTime, timeOfDay } from "../lib/format.js";
import { withQuery } from "../service/api.js";
import { noteNames } from "../service/items.js";
import { detailsOf, wordFor } from "./words.js";

export const SHOWN_EVENTS = 8;
/** A pointer that has rested for longer is not about to click. */
const AIMING_MILLIS = 5000;

function eventRow(id, event) {
  const name = event.purchase?.buyer ?? event.purchase?.id;
  const link = name && h("a", { href: withQuery(`#/sales/${id}/purchases`, { q: name }) }, userText(name));
  const time = h("time", { class: "muted", datetime: event.at, title: dateAndTime(event.at) }, timeOfDay(event.at));
  return { element: h("li", {}, time, badge(wordFor(event)).element, detailsOf(id, event, link)) };
}

export function latestEvents(id) {
  let latest = [];
  const total = h("span", { class: "muted" });
  let movedAt = 0;
  const list = h("ol", { class: "events", onpointermove: () => (movedAt = Date.now()) });
  const showRows = keyedRows(
    list,
    (event) => `${event.seq} ${event.at}`,
    (event) => eventRow(id, event),
  );
  return {
    element: card("Latest events", total, list),
    update(sale, { events, restarted }) {
      for (const event of events) if (event.type === "sale-changed") noteNames(id, event.sale.items);
      latest = [...events.toReversed(), ...(restarted ? [] : latest)].slice(0, SHOWN_EVENTS);
      // In a rush every row changes each second, which would pull a link from under the pointer or the keyboard.
      const aiming = list.querySelector("a:hover") !== null && Date.now() - movedAt < AIMING_MILLIS;
      const inUse = aiming || list.contains(document.activeElement);
      setText(total, inUse ? "Holding still" : `${count(sale.seq)} in all`);
      if (!inUse) showRows(latest);
    },
  };
}
