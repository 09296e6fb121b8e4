// The public API, and nothing else. No request waits for ever.
import { askForKeyAgain, currentKey } from "./key.js";
import { inOperatorsWords } from "./problems.js";

export const TIMEOUT_MILLIS = 10_000;

/** The service's refusal. `facts` is its body. */
export class Problem extends Error {
  constructor(status, facts) {
    super(inOperatorsWords(facts));
    this.status = status;
    this.code = facts.code;
    this.facts = facts;
  }
}

/** No answer came, or only part of one, or one from something that stands in front of the service. */
export class NoAnswer extends Error {
  constructor(cause) {
    super("The service did not answer.", { cause });
  }
}

/** The path of a sale, or of something under it. */
export function salePath(...segments) {
  return `/v1/sales/${segments.map(encodeURIComponent).join("/")}`;
}

/** Adds the parameters that have a value, and an array's values one by one. */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters)
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]))
    .filter(([, value]) => value != null && value !== "");
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

async function refusalIn(response) {
  const facts = await response.json().catch(() => null);
  if (facts?.code) return new Problem(response.status, facts);
  if (response.ok || response.status >= 500) return new NoAnswer();
  const detail = `Something in front of the service refused this, with status ${response.status}.`;
  return new Problem(response.status, { detail });
}

const asJson = (response) => (response.status === 204 ? null : response.json());

/**
 * Resolves to `{status, body}` of a 2xx answer, or throws a Problem, NoAnswer or the signal's reason.
 * `receive` reads the body. If that is long, it calls its second argument to start the timeout again.
 */
export async function request(method, path, options = {}) {
  const { headers, body, signal, key = currentKey(), timeoutMillis = TIMEOUT_MILLIS, receive = asJson } = options;
  const overdue = new AbortController();
  let timer;
  const keepWaiting = () => {
    clearTimeout(timer);
    timer = setTimeout(() => overdue.abort(), timeoutMillis);
  };
  keepWaiting();
  let refusal;
  try {
    const response = await fetch(path, {
      method,
      body,
      cache: "no-store",
      headers: { ...headers, ...(key && { Authorization: `Bearer ${key}` }) },
      signal: AbortSignal.any([overdue.signal, signal ?? []].flat()),
    });
    if (response.ok) return { status: response.status, body: await receive(response, keepWaiting) };
    refusal = await refusalIn(response);
  } catch (cause) {
    signal?.throwIfAborted();
    throw new NoAnswer(cause);
  } finally {
    clearTimeout(timer);
  }
  if (refusal.code === "unauthorized" && !("key" in options)) askForKeyAgain();
  throw refusal;
}

export async function read(path, signal, options) {
  return (await request("GET", path, { signal, ...options })).body;
}
