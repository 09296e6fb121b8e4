// The end of a sale's feed. However many events a second brings, only the last few are fetched.
import { read, salePath, withQuery } from "../service/api.js";

/** How far back to look for the rules that a change replaced: its event has only the new ones. */
const LOOK_BACK = 1000;

/**
 * Returns a function that takes each reading of a sale, and gives `{events, restarted}`: the last of the events since
 * the reading before, at most `most`, and whether the feed is new.
 */
export function feedTail(id, most, signal) {
  let last = null;

  async function between(after, upTo) {
    const events = [];
    for (let at = after; at < upTo; at = events.at(-1).seq) {
      const page = await read(withQuery(salePath(id, "events"), { after: at, limit: upTo - at }), signal);
      if (page.events.length === 0) break;
      events.push(...page.events);
    }
    return events;
  }

  async function rulesAt(seq) {
    const from = Math.max(last?.seq ?? 0, seq - LOOK_BACK);
    const latest = (await between(from, seq)).findLast((event) => event.sale)?.sale;
    return latest ?? (from === last?.seq ? last : null);
  }

  return async (sale) => {
    // A failover can shorten the feed, and a sale created again has a new one.
    const restarted = last === null || sale.createdAt !== last.createdAt || sale.seq < last.seq;
    if (restarted) last = null;
    const after = Math.max(last?.seq ?? 0, sale.seq - most);
    const events = await between(after, sale.seq);
    const ofRules = events.filter((event) => event.sale);
    for (const [index, event] of ofRules.entries()) {
      if (event.type === "sale-changed") event.rulesBefore = ofRules[index - 1]?.sale ?? (await rulesAt(after));
    }
    last = sale;
    return { events, restarted };
  };
}
