const PATIENCE_MILLIS = 10_000;

/**
 * Runs `task` again and again until `signal` ends it. Runs never overlap, so a slow service is asked
 * less often, and a hidden tab asks nothing. `report` gets each run's error, or null.
 * Returns a function that brings the next run forward.
 */
export function poll({ everyMillis, signal, task, report }) {
  let timer;
  let running = false;
  let wanted = false;

  async function run() {
    clearTimeout(timer);
    wanted = running;
    if (running || signal.aborted || document.hidden) return;
    running = true;
    const started = performance.now();
    // A connection that hangs must not leave old figures looking live.
    const overdue = setTimeout(() => report(new Error("The service is slow to answer.")), PATIENCE_MILLIS);
    try {
      await task();
      report(null);
    } catch (error) {
      if (!signal.aborted) report(error);
    }
    clearTimeout(overdue);
    running = false;
    const rest = Math.max(everyMillis / 2, everyMillis - (performance.now() - started));
    timer = setTimeout(run, wanted ? 0 : rest);
  }

  document.addEventListener("visibilitychange", run, { signal });
  timer = setTimeout(run);
  return run;
}
