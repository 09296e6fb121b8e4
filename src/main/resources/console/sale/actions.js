// A sale's buttons. None of them changes its meaning or its place under the pointer: Pause never becomes Resume.
import { button, h } from "../lib/dom.js";
import { exportPurchases } from "../purchases/export.js";
import { may } from "../service/role.js";
import { runAudit } from "./audit.js";
import { closeSale, deleteSale, editRules, pause, resume } from "./changes.js";
import { addQueue } from "./queue-changes.js";

function hint(text, action) {
  return h("div", { class: "notice warning hint", hidden: true }, h("p", {}, text), may("manage") && action);
}

const CHECKS_AFTER_DATA_LOSS = [
  "Compare Export with your shop's orders and payments. For each purchase that is missing, take its units away with Restock, or pay the buyer back.",
  "Look for payments, refunds and cancellations that your shop made and that are not here, and have it send them again.",
  "Make again any change to rules, stock, blocks or erasures from just before the pause.",
];

function dataLossHint(action) {
  const text = h(
    "div",
    {},
    h("strong", {}, "Stockade paused this sale because Redis lost changes that it had acknowledged."),
    h("p", {}, "Units that buyers were promised may look available here. Before you resume:"),
    h(
      "ol",
      {},
      CHECKS_AFTER_DATA_LOSS.map((check) => h("li", {}, check)),
    ),
  );
  return h("div", { class: "notice hint", role: "alert", hidden: true }, text, may("manage") && action);
}

export function saleActions(id) {
  let sale;
  const pauseButton = button("Pause", () => sale.paused || pause(id), { class: "primary" });
  const closeButton = button("Close", () => closeSale(sale));
  const queueButton = button("Add queue", () => addQueue(sale));
  const paused = hint(
    "Paused: nobody can buy and no turn starts. Holds can still be confirmed.",
    button("Resume", () => resume(sale)),
  );
  const closedAndPaused = hint(
    "Closed, and still paused: exchanges are refused, and so are payments that come after their hold has run out.",
    button("Resume", () => resume(sale)),
  );
  const dataLoss = dataLossHint(button("Resume", () => resume(sale)));
  const soldOut = hint(
    "Sold out. With a queue, buyers can wait for units that come back.",
    button("Start a waiting list", () => addQueue(sale)),
  );
  const managing = [
    button("Delete", () => deleteSale(sale)),
    button("Edit rules", () => editRules(sale)),
    closeButton,
    pauseButton,
  ];
  return {
    buttons: h(
      "div",
      { class: "buttons", hidden: true },
      may("manage") && queueButton,
      button("Audit", () => runAudit(id)),
      button("Export", () => exportPurchases(id, {})),
      may("manage") && managing,
    ),
    hints: [dataLoss, paused, closedAndPaused, soldOut],
    update(latest) {
      sale = latest;
      pauseButton.ariaDisabled = String(sale.paused);
      queueButton.hidden = Boolean(sale.queue);
      closeButton.hidden = pauseButton.hidden = sale.state === "closed";
      dataLoss.hidden = sale.pausedBy !== "data-loss";
      paused.hidden = sale.state !== "paused" || !dataLoss.hidden;
      closedAndPaused.hidden = sale.state !== "closed" || !sale.paused || !dataLoss.hidden;
      soldOut.hidden = !may("manage") || Boolean(sale.queue) || sale.state !== "open" || !sale.soldOut;
    },
  };
}
