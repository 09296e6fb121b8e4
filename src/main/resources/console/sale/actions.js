import { salePath, write } from "../lib/api.js";
import { openForm, toast } from "../lib/dialog.js";
import { askForRefresh, button, h, setText } from "../lib/dom.js";
import { exportPurchases } from "../purchases/export.js";
import { ruleFields, rulesIn } from "../lib/rules.js";
import { runAudit } from "./audit.js";

function editRules(sale, changed) {
  const fields = ruleFields(sale);
  const before = rulesIn(fields);
  openForm({
    title: "Schedule and rules",
    content: fields,
    action: "Save",
    async submit() {
      // Only what was edited is sent, so that a colleague's change to another rule stays.
      const edited = Object.entries(rulesIn(fields)).filter(([name, value]) => value !== before[name]);
      if (edited.length === 0) return "Nothing was changed.";
      await write("PATCH", salePath(sale.id), Object.fromEntries(edited));
      changed();
      return "The rules are saved.";
    },
  });
}

export function saleActions(id) {
  let sale;
  const changed = () => askForRefresh(element);

  async function togglePause() {
    const paused = !sale.paused;
    try {
      await write("PATCH", salePath(id), { paused });
      toast(paused ? "Paused. Holds can still be confirmed." : "Resumed.");
    } catch (error) {
      toast(`Could not ${paused ? "pause" : "resume"} the sale. ${error.message}`);
    }
    changed();
  }

  const pause = button("Pause", togglePause, { class: "primary" });
  const element = h(
    "div",
    { class: "buttons", hidden: true },
    button("Audit", () => runAudit(id)),
    button("Export", () => exportPurchases(id, {})),
    button("Reschedule", () => editRules(sale, changed)),
    pause,
  );
  return {
    element,
    update(latest) {
      sale = latest;
      setText(pause, sale.paused ? "Resume" : "Pause");
    },
  };
}
