import { button, h } from "./dom.js";
import { openModal } from "./modal.js";
import { writeForm } from "./write-form.js";

/** A `writeForm` in a dialog. Closing it stops nothing: the outcome then shows at the foot of the window. */
export function openForm({ title, done, ...form }) {
  openModal(title, (close, signal) => {
    const finish = (intent) => {
      close();
      done?.(intent);
    };
    return writeForm({ ...form, back: button("Back", close), finish, signal });
  });
}

/**
 * Shows a reading in a dialog, and stops it when that closes. `work` gets a signal and a function
 * that shows its progress; what it returns is shown as its result.
 */
export function openTask(title, work) {
  const output = h("div", { class: "stack", role: "status" });
  const progress = (text) => output.replaceChildren(h("p", {}, text), h("progress", { "aria-label": "Reading" }));
  openModal(title, (close, signal) => {
    const stop = button("Stop", close);
    work(signal, progress)
      .catch((error) => [h("p", { class: "notice" }, error.message)])
      .then((result) => {
        output.replaceChildren(...result);
        stop.textContent = "Close";
      });
    return h("div", { class: "stack" }, output, h("footer", {}, stop));
  });
}
