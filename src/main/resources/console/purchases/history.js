import { detailsOf, wordFor } from "../events/words.js";
import { openTask } from "../lib/dialog.js";
import { h, userText } from "../lib/dom.js";
import { badge } from "../lib/figures.js";
import { dateAndSecond, plural, timeOfDay } from "../lib/format.js";
import { read, salePath } from "../service/api.js";
import { learnNames } from "../service/items.js";

/** The service may have a long feed to look through. */
const TIMEOUT_MILLIS = 60_000;

function entry(sale, event) {
  const time = h("time", { class: "muted", datetime: event.at }, dateAndSecond(event.at));
  return h("li", {}, time, badge(wordFor(event)).element, detailsOf(sale, event));
}

function placeInWords({ ahead, left, soldOut }) {
  const place = ahead === null ? "It waits for the draw." : `It waits behind ${plural(ahead, "purchase")}.`;
  return `${place} ${soldOut ? "Only a refund or a restock can give it a turn." : `${plural(left, "unit")} left.`}`;
}

export function showHistory({ sale, id, buyer }) {
  openTask(["History of ", userText(buyer ?? id)], async (signal, progress) => {
    progress("Reading its events.");
    const [{ events }, { place }] = await Promise.all([
      read(salePath(sale, "purchases", id, "events"), signal, { timeoutMillis: TIMEOUT_MILLIS }),
      read(salePath(sale, "purchases", id), signal),
    ]);
    await learnNames(
      events.map(({ purchase }) => ({ ...purchase, sale })),
      signal,
    );
    return [
      h("p", { class: "muted" }, h("span", { class: "id" }, id), ` in ${sale}, as of ${timeOfDay(Date.now())}`),
      h(
        "ol",
        { class: "events history" },
        events.map((event) => entry(sale, event)),
      ),
      ...(place ? [h("p", {}, placeInWords(place))] : []),
    ];
  });
}
