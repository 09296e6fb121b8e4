// The one way to write. An intent is one thing that the operator wants done, with one idempotency key however often
// it is sent. Until the service has said what became of it, it outlives its dialog, its page and a reload, and stands
// in the way of another of the same kind and target.
import { Problem, read, request } from "./api.js";
import { OUTCOMES } from "./outcomes.js";

/** These refusals come before the service looks for the key, so they say nothing about an earlier attempt. */
const TURNED_AWAY = [401, 403, 408, 429, 503];

const unsettled = new Map();
const changes = new EventTarget();
/** The name of the signed-in key. Each name has its own store, so that nobody is offered another's change. */
let owner;

const storageName = (name) => `stockade-intents ${name}`;

export const subjectOf = ({ kind, target }) => `${kind} ${target}`;

function announce(intent, state, message = "") {
  Object.assign(intent, { state, message });
  const subject = subjectOf(intent);
  if (state === "sending" || state === "unknown") unsettled.set(subject, intent);
  else if (unsettled.get(subject) === intent) unsettled.delete(subject);
  store();
  changes.dispatchEvent(new CustomEvent("change", { detail: intent }));
}

/** Files and parts are too large to keep. Creating a sale needs no key to be safe, and nor does a write in parts. */
function store() {
  const kept = [...unsettled.values()]
    .filter(({ file }) => !file)
    .map((intent) => (intent.parts ? { ...intent, parts: [], answers: [] } : intent));
  if (kept.length === 0) discardStoredIntents(owner);
  else sessionStorage.setItem(storageName(owner), JSON.stringify(kept));
}

export function discardStoredIntents(name) {
  sessionStorage.removeItem(storageName(name));
}

function transmit({ method, path, body, file, key, timeoutMillis }) {
  const headers = { "Content-Type": file ? "text/csv" : "application/json", "Idempotency-Key": key };
  return request(method, path, { headers, body: file ?? JSON.stringify(body), timeoutMillis });
}

/** Goes on from the first part that has no answer yet. */
async function transmitParts(intent) {
  const { method, key, parts } = intent;
  intent.answers ??= [];
  for (const part of parts.slice(intent.answers.length)) {
    intent.answers.push((await transmit({ method, key, ...part })).body);
  }
  return { status: 200, body: intent.answers };
}

function mayHaveHappened(intent, error) {
  if (intent.answers?.length > 0) return true;
  if (!(error instanceof Problem) || (error.status >= 500 && error.status !== 503)) return true;
  // A refusal without a code comes from a gateway, which knows nothing of an earlier attempt either.
  return intent.repeated && (!error.code || TURNED_AWAY.includes(error.status));
}

/** Sends an intent, for the first time or again. */
export async function attempt(intent) {
  if (intent.state === "sending") return;
  Object.assign(intent, { repeated: intent.state === "unknown", status: null });
  announce(intent, "sending");
  if (intent.seen && !intent.repeated) {
    intent.before = await read(intent.target).catch(() => intent.seen);
    store();
  }
  try {
    const { status, body } = await (intent.parts ? transmitParts : transmit)(intent).catch((error) => {
      if (error instanceof Problem && error.code && error.code === intent.doneIf) return {};
      throw error;
    });
    intent.status = status;
    const { state, message } = await OUTCOMES[intent.kind](body, intent);
    announce(intent, state, message);
  } catch (error) {
    intent.status = error.status;
    const { answers, parts } = intent;
    const progress = answers?.length > 0 ? `It stopped after ${answers.length} of its ${parts.length} parts. ` : "";
    announce(intent, mayHaveHappened(intent, error) ? "unknown" : "refused", progress + error.message);
  }
}

/**
 * Starts a write, unless one of this kind and target is unsettled: then that one is sent again.
 * A wish is plain data, so that it survives a reload.
 *
 * - `kind` names its entry in `OUTCOMES`, and `target` what it changes. `title` says to the operator what is wanted.
 * - `method`, `path`, and a `body` or a CSV `file`, are the request. `doneIf` is a refusal's code that means success.
 * - `parts`, each a `{path, body}` that is safe to repeat, replace the path and the body where one request cannot take it all.
 *   The outcome then gets all their answers.
 * - `seen` is the target as the operator saw it. With it, `target` is a path, which is read into `before` just before
 *   the first attempt, so that the outcome can tell a colleague's change from this one.
 */
export function send(wish) {
  // `crypto.randomUUID` is missing over plain HTTP.
  const key = `console-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
  const intent = unsettledIntent(wish) ?? { ...wish, key };
  attempt(intent);
  return intent;
}

export function unsettledIntent({ kind, target }) {
  return unsettled.get(subjectOf({ kind, target }));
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

/** Brings back what the holder of this key's name had left unanswered when the page was reloaded. */
export function restoreIntents(name) {
  owner = name;
  for (const intent of JSON.parse(sessionStorage.getItem(storageName(owner))) ?? []) {
    const [state, message] = intent.parts
      ? ["surprising", "The page was reloaded, so this may be only partly done. It is safe to do it all again."]
      : ["unknown", "No answer had come when the page was reloaded."];
    announce({ ...intent, inForm: false }, state, message);
  }
}
