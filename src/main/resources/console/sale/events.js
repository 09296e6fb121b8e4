// The end of the feed. However many events a second brings, only the last few are fetched.
import { read, salePath, withQuery } from "../lib/api.js";
import { card, h, keyedRows, setText, userText } from "../lib/dom.js";
import { badge } from "../lib/figures.js";
import { count, plural, timeOfDay } from "../lib/format.js";

const SHOWN = 8;

function summary(lines, inWords) {
  return [...inWords(lines[0]), lines.length > 1 ? ` and ${count(lines.length - 1)} more` : ""];
}

function purchaseInWords(id, { id: purchase, buyer, items }) {
  const search = buyer ? { by: "buyer", text: buyer } : { by: "id", text: purchase };
  return [
    h("a", { href: withQuery(`#/sales/${id}/purchases`, search) }, userText(buyer ?? purchase)),
    " · ",
    ...summary(items, ({ sku, quantity }) => [`${count(quantity)} × `, userText(sku)]),
  ];
}

/** A word for the event's badge, and what follows it. */
function describe(id, event) {
  if (event.purchase) return [event.type.replace("purchase-", ""), purchaseInWords(id, event.purchase)];
  switch (event.type) {
    case "sale-created":
      return ["created", [`The sale, with ${plural(event.sale.items.length, "item")}`]];
    case "sale-changed":
      return ["changed", [event.sale.paused ? "The rules; the sale is paused" : "The rules"]];
    case "stock-changed": {
      const lines = summary(event.items, ({ sku, delta }) => [
        `${delta > 0 ? "+" : ""}${count(delta)} `,
        userText(sku),
      ]);
      return ["stock", event.reason ? [...lines, " · ", userText(event.reason)] : lines];
    }
    default:
      return ["event", [event.type]];
  }
}

function eventRow(id, event) {
  const [word, details] = describe(id, event);
  const time = h("time", { class: "muted", datetime: event.at }, timeOfDay(event.at));
  return { element: h("li", {}, time, badge(word).element, h("span", { class: "details" }, details)) };
}

export function latestEvents(id, signal) {
  let events = [];
  let createdAt = null;
  const total = h("span", { class: "muted" });
  const list = h("ol", { class: "events" });
  const showRows = keyedRows(
    list,
    (event) => `${event.seq} ${event.at}`,
    (event) => eventRow(id, event),
  );
  return {
    element: card("Latest events", total, list),
    async update(sale) {
      // In a rush every row changes each second, which would pull a link from under the pointer or the keyboard.
      const inUse = list.querySelector("a:hover") !== null || list.contains(document.activeElement);
      setText(total, inUse ? "Holding still" : `${count(sale.seq)} in all`);
      if (inUse) return;
      // A failover can shorten the feed, and a sale created again has a new one.
      if (sale.createdAt !== createdAt || sale.seq < events[0]?.seq) events = [];
      createdAt = sale.createdAt;
      const after = Math.max(events[0]?.seq ?? 0, sale.seq - SHOWN);
      if (after >= sale.seq) return;
      const tail = await read(withQuery(salePath(id, "events"), { after, limit: sale.seq - after }), signal);
      events = [...tail.events.reverse(), ...events].slice(0, SHOWN);
      showRows(events);
    },
  };
}
