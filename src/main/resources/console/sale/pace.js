// How fast turns are handed out. Only the feed tells: the number waiting also moves as buyers join and leave.
import { sum } from "../lib/format.js";
import { WINDOW_MILLIS } from "./rates.js";

/** A burst seen in the first moment would otherwise pass for a minute's pace. */
const MIN_SPAN_MILLIS = 5000;

/**
 * Returns a function that takes the sale's `now` and each part of the feed's tail, and gives `{perMinute, exact}`.
 * Where events were skipped, those that were read stand for them.
 */
export function turnPace() {
  let turns = [];
  let knownSince = null;
  let lastReading = null;
  return (time, { events, skipped, restarted }) => {
    const now = Date.parse(time);
    const afresh = restarted || lastReading === null || now - lastReading > WINDOW_MILLIS;
    lastReading = now;
    if (afresh) {
      turns = [];
      knownSince = skipped > 0 && events.length > 0 ? Date.parse(events[0].at) : -Infinity;
    }
    const weight = afresh ? 1 : 1 + skipped / events.length;
    turns.push(...events.filter(({ turn }) => turn).map(({ at }) => ({ at: Date.parse(at), weight })));
    turns = turns.filter(({ at }) => at > now - WINDOW_MILLIS);
    const span = Math.max(MIN_SPAN_MILLIS, Math.min(WINDOW_MILLIS, now - knownSince));
    const total = sum(turns, (turn) => turn.weight);
    return { perMinute: Math.round((total * 60_000) / span), exact: total === turns.length && span === WINDOW_MILLIS };
  };
}
