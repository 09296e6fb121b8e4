import { openTask } from "../lib/dialog.js";
import { h, userText } from "../lib/dom.js";
import { count, plural } from "../lib/format.js";
import { read, salePath } from "../service/api.js";

const SHOWN = 50;
/** A recount takes time in proportion to the feed. */
const TIMEOUT_MILLIS = 10 * 60_000;

function inWords({ sku, counter, live, recounted }) {
  return [sku === null ? "All items" : userText(sku), `: ${counter} is ${count(live)}, recounted ${count(recounted)}`];
}

export function runAudit(id) {
  openTask("Audit", async (signal, progress) => {
    progress("Recounting every event. The sale goes on meanwhile.");
    const { consistent, seq, discrepancies } = await read(salePath(id, "audit"), signal, {
      timeoutMillis: TIMEOUT_MILLIS,
    });
    const recount = `a recount of ${plural(seq, "event")}`;
    if (consistent) return [h("p", { class: "notice good" }, `Consistent: the live counts match ${recount}.`)];
    const lines = discrepancies.slice(0, SHOWN).map((each) => h("li", {}, inWords(each)));
    if (discrepancies.length > SHOWN) lines.push(h("li", {}, `And ${count(discrepancies.length - SHOWN)} more.`));
    return [h("p", { class: "notice" }, `Not consistent: the live counts differ from ${recount}.`), h("ul", {}, lines)];
  });
}
