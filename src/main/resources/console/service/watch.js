// The one way to keep figures on screen: read them again and again, show their age, and say when that fails.
import { showTrouble } from "../frame/banner.js";
import { age } from "../lib/age.js";
import { timeOfDay } from "../lib/format.js";
import { read } from "./api.js";
import { noteTime } from "./clock.js";
import { onIntent } from "./intent.js";

/**
 * Runs `task` until `signal` ends it, and at once after any write. Runs never overlap, so a slow service is asked
 * less often, and a hidden tab asks nothing. Gives `age`, an element, and `refresh`, which brings the next run forward.
 */
export function watch({ everyMillis, signal, task, hasFigures = true }) {
  const freshness = age("Updated", signal);
  let readAt = null;
  let timer;
  let running = false;
  let wanted = false;

  async function run() {
    clearTimeout(timer);
    wanted = running;
    if (running || signal.aborted || document.hidden) return;
    running = true;
    const started = Date.now();
    try {
      await task();
      readAt = started;
      freshness.since(started);
      if (!signal.aborted) showTrouble(null);
    } catch (error) {
      const since = hasFigures && readAt ? ` These figures are from ${timeOfDay(readAt)}.` : "";
      if (!signal.aborted) showTrouble(error.message + since);
    }
    running = false;
    const took = Date.now() - started;
    timer = setTimeout(run, wanted ? 0 : Math.max(everyMillis - took, Math.min(took, everyMillis)));
  }

  document.addEventListener("visibilitychange", run, { signal });
  onIntent(({ state }) => state === "sending" || run(), signal);
  signal.addEventListener("abort", () => showTrouble(null));
  timer = setTimeout(run);
  return { age: freshness.element, refresh: run };
}

/** For a page with no live figures, so that it too shows when the service is down. */
export function watchService(signal) {
  async function task() {
    const { sales } = await read("/v1/sales?limit=1", signal);
    if (sales.length > 0) noteTime(sales[0].now);
  }
  watch({ everyMillis: 3000, signal, task, hasFigures: false });
}
