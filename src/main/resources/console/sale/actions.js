// A sale's buttons. None of them changes its meaning or its place under the pointer: Pause never becomes Resume.
import { button, h } from "../lib/dom.js";
import { exportPurchases } from "../purchases/export.js";
import { may } from "../service/role.js";
import { runAudit } from "./audit.js";
import { addQueue, closeSale, deleteSale, editRules, pause, resume } from "./changes.js";

function hint(text, action) {
  return h("div", { class: "notice warning hint", hidden: true }, h("p", {}, text), may("manage") && action);
}

export function saleActions(id) {
  let sale;
  const pauseButton = button("Pause", () => sale.paused || pause(id), { class: "primary" });
  const closeButton = button("Close", () => closeSale(sale));
  const queueButton = button("Add queue", () => addQueue(sale));
  const paused = hint(
    "Paused: nobody can buy and no turn starts. Holds can still be confirmed.",
    button("Resume", () => resume(id)),
  );
  const soldOut = hint(
    "Nothing is available. With a queue, buyers can wait for units that come back.",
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
    hints: [paused, soldOut],
    update(latest) {
      sale = latest;
      pauseButton.ariaDisabled = String(sale.paused);
      queueButton.hidden = Boolean(sale.queue);
      closeButton.hidden = pauseButton.hidden = sale.state === "closed";
      paused.hidden = sale.state !== "paused";
      soldOut.hidden =
        !may("manage") || Boolean(sale.queue) || sale.state !== "open" || sale.totals.available + sale.totals.held > 0;
    },
  };
}
