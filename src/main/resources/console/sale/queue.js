// How many wait, how fast they are served, and the draw.
import { button, card, h, setText } from "../lib/dom.js";
import { tile } from "../lib/figures.js";
import { capitalized, count, dateAndTime } from "../lib/format.js";
import { QUEUE_RULES, rulesInWords } from "../rules/rules.js";
import { may } from "../service/role.js";
import { editQueue, removeQueue } from "./changes.js";

function whoWaits({ state, queue }) {
  if (queue.waiting === 0) return "nobody";
  if (!queue.drawnAt) return "for the draw";
  return { open: "for their turn", scheduled: "for the opening" }[state] ?? `while the sale is ${state}`;
}

function drawPanel() {
  const [status, commitment, seed] = [h("dd"), h("span", { class: "id" }), h("span", { class: "id" })];
  const line = (label, value) => h("dd", { class: "muted proof" }, h("span", {}, label), value);
  return {
    element: h(
      "div",
      { class: "tile draw" },
      h("dt", {}, "The draw"),
      status,
      line("Commitment", commitment),
      line("Seed", seed),
    ),
    update(queue) {
      setText(
        status,
        queue.drawnAt ? `Drawn ${dateAndTime(queue.drawnAt)}` : "At the opening, among all who wait by then",
      );
      setText(commitment, queue.commitment);
      setText(seed, queue.seed ?? "secret until the draw");
    },
  };
}

export function queueCard() {
  let sale;
  const waiting = tile("Waiting", "waiting");
  const turns = tile("Turns per minute", "taken");
  const draw = drawPanel();
  const rules = h("span", { class: "muted rules" });
  const buttons = h(
    "div",
    { class: "buttons" },
    button("Settings", () => editQueue(sale), { class: "small", "aria-label": "Queue settings" }),
    button("Remove", () => removeQueue(sale), { class: "small", "aria-label": "Remove the queue" }),
  );
  const figures = h("dl", { class: "inside" }, waiting.element, turns.element, draw.element);
  const element = card("Queue", [rules, may("manage") && buttons], figures);
  element.classList.add("queue");
  element.hidden = true;
  return {
    element,
    update(latest) {
      sale = latest;
      element.hidden = !sale.queue;
      if (!sale.queue) return;
      setText(
        rules,
        rulesInWords(QUEUE_RULES, sale.queue, ["turnSeconds", "maxHeld", "title"]).map(capitalized).join(" · "),
      );
      waiting.update(count(sale.queue.waiting), whoWaits(sale));
      draw.update(sale.queue);
    },
    updatePace: ({ perMinute, exact }) => turns.update(count(perMinute), exact ? "in the last minute" : "estimated"),
  };
}
