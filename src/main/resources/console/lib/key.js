// The admin key lives in this tab's session storage: it survives a reload, but not the tab.
import { h } from "./dom.js";
import { field, notice } from "./form.js";

const STORAGE_NAME = "stockade-admin-key";
let asking = null;

export function currentKey() {
  return sessionStorage.getItem(STORAGE_NAME);
}

export function showSignOut() {
  document.getElementById("sign-out").hidden = currentKey() === null;
}

export function forgetKey() {
  sessionStorage.removeItem(STORAGE_NAME);
  showSignOut();
}

/** Resolves once a key has been entered. Requests that are refused together share one question. */
export function askForKey(complaint) {
  asking ??= new Promise((resolve) => {
    forgetKey();
    const refusal = notice();
    refusal.show(complaint);
    const form = h(
      "form",
      { method: "dialog" },
      h("h2", { id: "sign-in-title" }, "Sign in"),
      h("p", { class: "muted" }, "This service asks for an admin key. It is kept until you close this tab."),
      // A header cannot carry other characters.
      field("Admin key", { name: "key", type: "password", required: true, pattern: "[ -~]+" }),
      refusal.element,
      h("footer", {}, h("button", { class: "primary" }, "Sign in")),
    );
    const dialog = h("dialog", { class: "sign-in", "aria-labelledby": "sign-in-title" }, form);
    // Nothing works without the key, so Escape does not dismiss the question.
    dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      sessionStorage.setItem(STORAGE_NAME, form.elements.key.value.trim());
      showSignOut();
      dialog.remove();
      asking = null;
      resolve();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
