import { button, h } from "./dom.js";

/** Opens a modal dialog. `contentFor` gets a function that closes it, and a signal that it has closed. */
export function openModal(title, contentFor) {
  const closed = new AbortController();
  const heading = h("h2", {}, title);
  const dialog = h("dialog", { "aria-label": heading.textContent });
  const leave = () => {
    closed.abort();
    dialog.remove();
  };
  const close = () => {
    dialog.close();
    leave();
  };
  dialog.addEventListener("close", leave);
  dialog.append(heading, contentFor(close, closed.signal));
  document.body.append(dialog);
  dialog.showModal();
}

/** Resolves to whether the operator pressed `action`. Back has the focus, so a second Enter does not agree. */
export function ask({ title, sentences, action }) {
  return new Promise((resolve) =>
    openModal(title, (close, closed) => {
      closed.addEventListener("abort", () => resolve(false));
      const agree = () => {
        resolve(true);
        close();
      };
      return h(
        "div",
        { class: "stack" },
        sentences.map((sentence) => h("p", {}, sentence)),
        h("footer", {}, button("Back", close), button(action, agree, { class: "danger" })),
      );
    }),
  );
}
