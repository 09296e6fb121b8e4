// What became of each write, whichever page is open by then. Only plain success goes away by itself.
import { button, h } from "../lib/dom.js";
import { intentInWords } from "../lib/write-form.js";
import { attempt, forget, onIntent, subjectOf } from "../service/intent.js";

const SUCCESS_MILLIS = 6000;

const list = document.getElementById("outcomes");

function buttonsFor(intent, dismiss) {
  const small = { class: "small" };
  if (intent.state === "unknown") {
    return [button("Send again", () => attempt(intent), small), button("Forget it", () => forget(intent), small)];
  }
  return ["refused", "surprising"].includes(intent.state) ? [button("Dismiss", dismiss, small)] : [];
}

function addEntry(intent, title, text) {
  const entry = h(
    "div",
    { class: `outcome ${intent.state}` },
    h("div", {}, h("strong", {}, title), h("p", {}, text)),
    buttonsFor(intent, () => entry.remove()),
  );
  if (intent.state === "done") setTimeout(() => entry.remove(), SUCCESS_MILLIS);
  list.append(entry);
  list.scrollTop = entry.offsetTop;
  return entry;
}

/** A lasting notice that is not about a write. */
export function showNews(title, text) {
  addEntry({ state: "surprising" }, title, text);
}

export function showOutcomes() {
  const entries = new Map();
  onIntent((intent) => {
    const subject = subjectOf(intent);
    entries.get(subject)?.remove();
    entries.delete(subject);
    if (intent.inForm || intent.state === "forgotten") return;
    entries.set(subject, addEntry(intent, intent.title, intentInWords(intent)));
  });
  // So that a field or a button that gets the focus is scrolled clear of the list.
  const keepClear = () => (document.documentElement.style.scrollPaddingBottom = `${list.offsetHeight}px`);
  new ResizeObserver(keepClear).observe(list);
}
