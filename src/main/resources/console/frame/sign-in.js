import { h } from "../lib/dom.js";
import { field, notice } from "../lib/form.js";
import { read } from "../service/api.js";
import { discardStoredIntents } from "../service/intent.js";
import { currentKey, endSignIn, keepKey } from "../service/key.js";
import { hasConsole, isNamed } from "../service/role.js";
import { watch } from "../service/watch.js";
import { dropEarlierSearch } from "./address.js";

const whoHas = (key) => read("/v1/me", undefined, { key });

/** Whose key the tab has, or null if it needs one. It keeps asking while the service is down. */
function whoIsHere() {
  const asking = new AbortController();
  return new Promise((resolve) => {
    async function task() {
      const me = await whoHas(currentKey()).catch((error) => {
        if (error.code !== "unauthorized") throw error;
        return null;
      });
      asking.abort();
      resolve(me);
    }
    watch({ everyMillis: 2000, signal: asking.signal, task });
  });
}

function askForKey(main) {
  const refusal = notice();
  const form = h(
    "form",
    { class: "card inside stack sign-in" },
    h("h1", {}, "Sign in"),
    h("p", { class: "muted" }, "Your key is kept until you sign out or close this tab."),
    // A header cannot carry other characters.
    field("Key", { name: "key", type: "password", required: true, pattern: "[ -~]+" }),
    refusal.element,
    h("footer", {}, h("button", { class: "primary" }, "Sign in")),
  );
  main.replaceChildren(form);
  form.elements.key.focus();
  return new Promise((resolve) =>
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const key = form.elements.key.value.trim();
      refusal.show(null);
      form.ariaBusy = "true";
      try {
        const me = await whoHas(key);
        if (!hasConsole(me.role)) throw new Error("This key is for a shop's program. Use a key for staff.");
        if (!isNamed(me)) discardStoredIntents(me.name);
        keepKey(key);
        resolve(me);
      } catch (error) {
        refusal.show(error.message);
      }
      form.ariaBusy = null;
    }),
  );
}

/** Resolves to `{name, role}` once somebody who may use the console is signed in. */
export async function signIn(main) {
  const me = await whoIsHere();
  if (me && hasConsole(me.role)) return me;
  endSignIn();
  dropEarlierSearch();
  return askForKey(main);
}
