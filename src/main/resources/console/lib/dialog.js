import { button, h } from "./dom.js";
import { notice, onSubmit } from "./form.js";

const TOAST_MILLIS = 5000;

/** Opens a modal dialog, which leaves the page when it closes. */
export function openDialog(title, ...content) {
  const heading = h("h2", {}, title);
  const dialog = h("dialog", { class: "of-page", "aria-label": heading.textContent }, heading, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A form in a dialog. It closes once `submit` has succeeded, and shows what that returned as a toast. */
export function openForm({ title, content, action, danger = false, submit }) {
  const failure = notice();
  const footer = h(
    "footer",
    {},
    button("Back", () => dialog.close()),
    h("button", { class: danger ? "danger" : "primary" }, action),
  );
  const form = h("form", {}, content, failure.element, footer);
  const dialog = openDialog(title, form);
  onSubmit(form, failure, async (values) => {
    toast(await submit(values));
    dialog.close();
  });
}

export function toast(message) {
  const element = h("p", {}, message);
  document.getElementById("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MILLIS);
}

/**
 * Shows long work in a dialog, and stops it when that closes. `work` gets a signal and a function
 * that shows its progress; what it returns is shown as its result.
 */
export async function openTask(title, work) {
  const stop = new AbortController();
  const output = h("div", { class: "stack", role: "status" });
  const close = button("Stop", () => dialog.close());
  const dialog = openDialog(title, output, h("footer", {}, close));
  dialog.addEventListener("close", () => stop.abort());
  const progress = (text) => output.replaceChildren(h("p", {}, text), h("progress", { "aria-label": title }));
  try {
    output.replaceChildren(...(await work(stop.signal, progress)));
  } catch (error) {
    output.replaceChildren(h("p", { class: "notice" }, error.message));
  }
  close.textContent = "Close";
}
