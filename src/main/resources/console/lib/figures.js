// The small displays that several pages share.
import { h, setText } from "./dom.js";
import { capitalized, dateAndTime, duration, secondsBetween } from "./format.js";

/** The API calls a sale scheduled until it opens to everybody, even while its presale is selling. */
export function stateOf({ state, presaleOpensAt, now }) {
  return state === "scheduled" && presaleOpensAt && presaleOpensAt <= now ? "presale" : state;
}

/** A sale's state or a purchase's status. */
export function badge(initial) {
  const element = h("span");
  const update = (word) => {
    element.className = `badge ${word}`;
    setText(element, capitalized(word));
  };
  if (initial) update(initial);
  return { element, update };
}

/** Says that nothing is available, and whether units may yet come back. Empty otherwise. */
export function shortageBadge() {
  const element = h("span", { class: "badge shortage" });
  const update = ({ available, soldOut }) => {
    const word = available === 0 ? "All held" : "";
    element.classList.toggle("held", !soldOut);
    setText(element, soldOut ? "Sold out" : word);
  };
  return { element, update };
}

/** Sold, held and available as shares of the stock. The counts stand beside it, so it is decoration. */
export function stockBar() {
  const sold = h("span", { class: "sold" });
  const held = h("span", { class: "held" });
  const element = h("div", { class: "bar", "aria-hidden": "true" }, sold, held);
  return {
    element,
    update(counts) {
      element.hidden = counts.stock === null;
      sold.style.width = `${(100 * counts.sold) / (counts.stock || 1)}%`;
      held.style.width = `${(100 * counts.held) / (counts.stock || 1)}%`;
    },
  };
}

/** A large figure in a description list, with a note beneath it. */
export function tile(label, kind) {
  const value = h("dd", { class: "value" });
  const note = h("dd", { class: "muted" });
  return {
    element: h("div", { class: `tile ${kind}` }, h("dt", { class: `key ${kind}` }, label), value, note),
    update(figure, text) {
      setText(value, figure);
      setText(note, text);
    },
  };
}

/** The date that `countdown` counts down to, if any. */
export function nextDate({ now, opensAt, closesAt }) {
  const next = closesAt && closesAt <= now ? null : [opensAt, closesAt].find((time) => time > now);
  return next ? dateAndTime(next) : "";
}

/** What the schedule does next, counted from the sale's `now`: the browser's clock may be wrong. */
export function countdown({ now, presaleOpensAt, opensAt, closesAt }) {
  const secondsTo = (time) => secondsBetween(now, time);
  if (closesAt && secondsTo(closesAt) <= 0) return `Closed ${dateAndTime(closesAt)}`;
  const opens = presaleOpensAt ? "Opens to all" : "Opens";
  if (opensAt && secondsTo(opensAt) > 0) return `${opens} in ${duration(secondsTo(opensAt))}`;
  return closesAt ? `Closes in ${duration(secondsTo(closesAt))}` : "No closing time";
}
