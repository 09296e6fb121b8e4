// Rates come from the difference between two readings, so they cost the sale nothing however fast it runs.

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
 * `{from, to, taken, sold}`, in units a second, net of units that came back.
 */
export function rateHistory() {
  let last = null;
  let rates = [];
  return ({ now, createdAt, totals }) => {
    const reading = { at: Date.parse(now), createdAt, taken: totals.held + totals.sold, sold: totals.sold };
    // A new sale of the same name, or a failover to a slower clock, starts the history again.
    // So does a long absence, whose average would pass for the present rate.
    if (last?.createdAt !== createdAt || reading.at < last.at || reading.at - last.at > WINDOW_MILLIS) {
      last = reading;
      rates = [];
    } else if (reading.at - last.at >= MIN_INTERVAL_MILLIS) {
      const perSecond = (name) => (1000 * Math.max(0, reading[name] - last[name])) / (reading.at - last.at);
      rates = rates.filter((rate) => rate.to > reading.at - WINDOW_MILLIS);
      rates.push({ from: last.at, to: reading.at, taken: perSecond("taken"), sold: perSecond("sold") });
      last = reading;
    }
    return rates;
  };
}
