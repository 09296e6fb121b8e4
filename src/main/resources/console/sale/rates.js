// Rates come from the difference between two readings, so they cost the sale nothing however fast it runs.
import { sum } from "../lib/format.js";

export const WINDOW_MILLIS = 60_000;

/** A reading brought forward by a click is too close to the last one to give a steady rate. */
const MIN_INTERVAL_MILLIS = 700;

let watched = null;

/** The history of the sale last watched outlives its page, so that a look at a purchase does not empty the chart. */
export function rateHistoryOf(id) {
  if (watched?.id !== id) watched = { id, history: rateHistory() };
  return watched.history;
}

/**
 * Returns a function that takes each reading of a sale and gives the recent rates, oldest first:
 * `{from, to, taken, sold, turns}`. `taken` and `sold` are in units a second, net of units that came back.
 */
export function rateHistory() {
  let last = null;
  let rates = [];
  return ({ now, createdAt, units, queue }) => {
    const reading = {
      at: Date.parse(now),
      createdAt,
      taken: units.held + units.sold,
      sold: units.sold,
      turns: queue?.turns,
    };
    // A new sale of the same name, or a failover to a slower clock, starts the history again.
    // So does a long absence, whose average would pass for the present rate.
    if (last?.createdAt !== createdAt || reading.at < last.at || reading.at - last.at > WINDOW_MILLIS) {
      last = reading;
      rates = [];
    } else if (reading.at - last.at >= MIN_INTERVAL_MILLIS) {
      const perSecond = (name) => (1000 * Math.max(0, reading[name] - last[name])) / (reading.at - last.at);
      rates = rates.filter((rate) => rate.to > reading.at - WINDOW_MILLIS);
      const turns = Math.max(0, reading.turns - last.turns) || 0;
      rates.push({ from: last.at, to: reading.at, taken: perSecond("taken"), sold: perSecond("sold"), turns });
      last = reading;
    }
    return rates;
  };
}

/** The turns of the last `seconds`, at most a minute. A shorter time is not scaled up: a burst would pass for a pace. */
export function recentTurns(rates) {
  const millis = rates.length > 0 ? rates.at(-1).to - rates[0].from : 0;
  const turns = sum(rates, (rate) => rate.turns) * Math.min(1, WINDOW_MILLIS / millis);
  return { turns: Math.round(turns), seconds: Math.round(Math.min(millis, WINDOW_MILLIS) / 1000) };
}
