// The one way to write. An intent is one thing that the operator wants done, with one idempotency key however often
// it is sent. Until the service has said what became of it, it outlives its dialog, its page and a reload, and stands
// in the way of another with the same subject.
import { NoAnswer, Problem, request } from "./api.js";

const STORAGE_NAME = "stockade-intents";
/** These refusals come before the service looks for the key, so they say nothing about an earlier attempt. */
const TURNED_AWAY = [401, 403, 408, 429, 503];

const unsettled = new Map();
const changes = new EventTarget();

function announce(intent, state, message = "") {
  Object.assign(intent, { state, message });
  if (state === "sending" || state === "unknown") unsettled.set(intent.subject, intent);
  else if (unsettled.get(intent.subject) === intent) unsettled.delete(intent.subject);
  store();
  changes.dispatchEvent(new CustomEvent("change", { detail: intent }));
}

/** A file is too large to keep, and creating a sale needs no key to be safe. */
function store() {
  const kept = [...unsettled.values()].filter(({ file }) => !file);
  if (kept.length === 0) sessionStorage.removeItem(STORAGE_NAME);
  else sessionStorage.setItem(STORAGE_NAME, JSON.stringify(kept));
}

function transmit({ method, path, body, file, key, timeoutMillis }) {
  const headers = { "Content-Type": file ? "text/csv" : "application/json", "Idempotency-Key": key };
  return request(method, path, { headers, body: file ?? JSON.stringify(body), timeoutMillis });
}

function mayHaveHappened(intent, error) {
  if (error instanceof NoAnswer || (error.status >= 500 && error.status !== 503)) return true;
  return intent.repeated && TURNED_AWAY.includes(error.status);
}

/** Sends an intent, for the first time or again. */
export async function attempt(intent) {
  if (intent.state === "sending") return;
  intent.repeated = intent.state === "unknown";
  announce(intent, "sending");
  try {
    const { status, body } = await transmit(intent).catch((error) => {
      if (error instanceof Problem && error.code && error.code === intent.doneIf) return {};
      throw error;
    });
    const warnings = body?.warnings ?? [];
    const { text, surprising = warnings.length > 0 } = intent.outcome?.(body, {
      status,
      repeated: intent.repeated,
    }) ?? {
      text: warnings.join(" ") || "Done.",
    };
    announce(intent, surprising ? "surprising" : "done", text);
  } catch (error) {
    intent.outdated = error.status === 409;
    if (mayHaveHappened(intent, error)) announce(intent, "unknown", error.message);
    else announce(intent, "refused", error.message);
  }
}

/**
 * Starts a write, unless one with this subject is unsettled: then that one is sent again.
 *
 * - `subject` names what it changes, and `title` says to the operator what is wanted.
 * - `method`, `path`, and a `body` or a CSV `file`, are the request. `doneIf` is a refusal's code that means success.
 * - `outcome(body, {status, repeated})` says what happened, as `{text, surprising}`, or throws a refusal.
 */
export function send(wish) {
  // `crypto.randomUUID` is missing over plain HTTP.
  const key = `console-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
  const intent = unsettled.get(wish.subject) ?? { ...wish, key };
  attempt(intent);
  return intent;
}

export function unsettledIntent(subject) {
  return unsettled.get(subject);
}

/** The operator has looked for themselves, and wants no answer. */
export function forget(intent) {
  if (intent.state !== "sending") announce(intent, "forgotten");
}

/** While a form shows an intent, the list of outcomes leaves it out. */
export function showInForm(intent, inForm) {
  intent.inForm = inForm;
  announce(intent, intent.state, intent.message);
}

/** Calls `listener` with each intent that changes. Its `state` is sending, unknown, done, surprising, refused or forgotten. */
export function onIntent(listener, signal) {
  changes.addEventListener("change", ({ detail }) => listener(detail), { signal });
}

/** Brings back what was unanswered when the page was reloaded. */
export function restoreIntents() {
  for (const intent of JSON.parse(sessionStorage.getItem(STORAGE_NAME)) ?? []) {
    announce({ ...intent, inForm: false }, "unknown", "No answer had come when the page was reloaded.");
  }
}
