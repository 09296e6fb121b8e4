// The service answers a cancel or an extension alike whether it acted or a colleague had just done the same.
import { read } from "../service/api.js";
import { isMyActor } from "../service/role.js";

/** The operator is waiting, and a large sale's history can be slow. */
const HISTORY_MILLIS = 4000;

/**
 * Gives `{own, other}`: the intent's own event of this type, if it caused one, and the last by somebody else since the
 * operator's row was read. Without the history, it infers them from how the purchase's `field` has changed.
 */
export async function whoActed(type, field, present, { target, body, seen, before = seen }) {
  const history = await read(`${target}/events`, undefined, { timeoutMillis: HISTORY_MILLIS }).catch(() => null);
  if (!history) {
    const change = (from, to) =>
      from[field] !== to[field] && to[field] === present[field] ? { at: to.updatedAt, purchase: to } : null;
    return { own: change(before, present), other: change(seen, before) };
  }
  const events = history.events.filter((event) => event.type === type && event.at > seen.updatedAt);
  // Colleagues may share a key, so the name alone is not enough.
  const own = events.find(
    ({ at, actor, reason }) => at > before.updatedAt && isMyActor(actor) && reason === (body.reason ?? null),
  );
  return { own, other: events.findLast((event) => event !== own) };
}
