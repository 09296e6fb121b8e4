// What became of each write, whichever page is open by then. Only plain success goes away by itself.
import { button, h } from "../lib/dom.js";
import { intentInWords } from "../lib/write-form.js";
import { attempt, forget, onIntent } from "../service/intent.js";

const SUCCESS_MILLIS = 6000;

function buttonsFor(intent, dismiss) {
  const small = { class: "small" };
  if (intent.state === "unknown") {
    return [button("Send again", () => attempt(intent), small), button("Forget it", () => forget(intent), small)];
  }
  return ["refused", "surprising"].includes(intent.state) ? [button("Dismiss", dismiss, small)] : [];
}

function entryFor(intent) {
  const entry = h(
    "div",
    { class: `outcome ${intent.state}` },
    h("div", {}, h("strong", {}, intent.title), h("p", {}, intentInWords(intent))),
    buttonsFor(intent, () => entry.remove()),
  );
  if (intent.state === "done") setTimeout(() => entry.remove(), SUCCESS_MILLIS);
  return entry;
}

export function showOutcomes() {
  const entries = new Map();
  onIntent((intent) => {
    entries.get(intent.subject)?.remove();
    entries.delete(intent.subject);
    if (intent.inForm || intent.state === "forgotten") return;
    entries.set(intent.subject, entryFor(intent));
    document.getElementById("outcomes").append(entries.get(intent.subject));
  });
}
