// Finds purchases in all sales.
import { h, userText } from "../lib/dom.js";
import { watchService } from "../service/watch.js";
import { searchResults } from "./results.js";

export function searchPage(q, signal) {
  watchService(signal);
  const scope = "In all sales, by a whole buyer, reference, payment reference, identity or id, in any letter case.";
  return h(
    "div",
    { class: "stack" },
    h("header", {}, h("h1", {}, "Purchases for “", userText(q), "”"), h("p", { class: "subtitle muted" }, scope)),
    h("div", { class: "card" }, searchResults({ path: "/v1/purchases", filter: { q }, signal })),
  );
}
