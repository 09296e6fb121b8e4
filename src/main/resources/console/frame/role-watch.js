import { read } from "../service/api.js";
import { onIntent } from "../service/intent.js";
import { askForKeyAgain, currentKey } from "../service/key.js";
import { hasConsole } from "../service/role.js";

const EVERY_MILLIS = 5000;

/** Calls `changed` with `{name, role, prefixes}`, and what it was before, when the key has another role or prefixes. */
export function watchRole(me, changed) {
  if (currentKey() === null) return;
  let asking = false;

  async function check() {
    if (asking || document.hidden) return;
    asking = true;
    // Each page says for itself that the service is down.
    const present = await read("/v1/me").catch(() => me);
    asking = false;
    if (present.name !== me.name || !hasConsole(present.role)) askForKeyAgain();
    else if (present.role !== me.role || String(present.prefixes) !== String(me.prefixes)) {
      const before = me;
      changed((me = present), before);
    }
  }

  setInterval(check, EVERY_MILLIS);
  document.addEventListener("visibilitychange", check);
  onIntent(({ status }) => status === 403 && check());
}
