// How many wait, how fast they are served, and the draw.
import { button, card, h, setText } from "../lib/dom.js";
import { badge, tile } from "../lib/figures.js";
import { capitalized, count, dateAndTime, duration } from "../lib/format.js";
import { QUEUE_RULES, rulesInWords } from "../rules/rules.js";
import { may } from "../service/role.js";
import { closeEntries, editQueue, endQueue, removeQueue } from "./queue-changes.js";
import { recentTurns } from "./rates.js";

const SHOWN_RULES = ["turnSeconds", "maxHeld", "joinClosesAt", "endsAt", "publicJoin", "title"];

function stageOf({ queue: { joinClosesAt, endsAt }, now }) {
  if (endsAt && endsAt <= now) return "ended";
  return joinClosesAt && joinClosesAt <= now ? "entries closed" : "";
}

function whoWaits({ state, queue }, stage) {
  if (queue.waiting === 0) return "nobody";
  if (stage === "ended") return "being cancelled";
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
  const stageBadge = badge();
  const waiting = tile("Waiting", "waiting");
  const pace = tile("Recent turns", "taken");
  const draw = drawPanel();
  const rules = h("span", { class: "muted rules" });
  const action = (label, name, act) => button(label, () => act(sale), { class: "small", "aria-label": name });
  const close = action("Close entries", "Close entries now", closeEntries);
  const end = action("End", "End the queue", endQueue);
  const buttons = h(
    "div",
    { class: "buttons" },
    close,
    end,
    action("Settings", "Queue settings", editQueue),
    action("Remove", "Remove the queue", removeQueue),
  );
  const figures = h("dl", { class: "inside" }, waiting.element, pace.element, draw.element);
  const element = card("Queue", [stageBadge.element, rules, may("manage") && buttons], figures);
  element.classList.add("queue");
  element.hidden = true;
  return {
    element,
    update(latest, rates) {
      sale = latest;
      const { queue } = sale;
      element.hidden = !queue;
      if (!queue) return;
      const stage = stageOf(sale);
      stageBadge.update(stage);
      close.disabled = stage !== "";
      end.disabled = stage === "ended";
      setText(rules, rulesInWords(QUEUE_RULES, queue, SHOWN_RULES).map(capitalized).join(" · "));
      waiting.update(count(queue.waiting), whoWaits(sale, stage));
      const { turns, seconds } = recentTurns(rates);
      pace.update(count(turns), `in the last ${duration(seconds)}, of ${count(queue.turns)} in all`);
      draw.update(queue);
    },
  };
}
