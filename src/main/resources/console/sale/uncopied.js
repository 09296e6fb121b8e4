// Warns that deleting a sale would lose the only record of who paid, and offers the export.
import { button, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { exportPurchases } from "../purchases/export.js";
import { read, salePath } from "../service/api.js";

const paidIn = ({ purchases }) => purchases.confirmed + purchases.refunded;

function aboutCopy({ seq, copiedSeq }) {
  if (copiedSeq >= seq) return null;
  return copiedSeq === 0
    ? "No sink has copied it to a database."
    : `No sink has copied more than ${count(copiedSeq)} of its ${count(seq)} events.`;
}

/** It warns from the start, and takes the warning back once the service says that there is a copy. */
export function uncopiedNotice(sale) {
  const element = h("div", { class: "stack", role: "status" });
  function show(paid, sentence) {
    element.hidden = paid === 0 || sentence === null;
    element.replaceChildren(
      h("p", { class: "notice" }, `This sale has ${count(paid)} paid purchase${paid === 1 ? "" : "s"}. ${sentence}`),
      button("Export first", () => exportPurchases(sale.id, {})),
    );
  }
  show(paidIn(sale), "Asking whether a sink has copied it.");
  Promise.all([read(salePath(sale.id)), read(salePath(sale.id, "copy"))]).then(
    ([present, copy]) => show(paidIn(present), aboutCopy(copy)),
    () => show(paidIn(sale), "The service could not say whether a sink has copied it."),
  );
  return element;
}
