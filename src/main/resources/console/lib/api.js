// The public API, and nothing else.
import { askForKey, currentKey } from "./key.js";

/** A refusal from the service. Its message is written for the user. */
export class Problem extends Error {
  constructor(status, { code, detail, title }) {
    super(detail ?? title ?? `The service answered with status ${status}.`);
    this.code = code;
  }
}

/** The path of a sale, or of something under it. */
export function salePath(...segments) {
  return `/v1/sales/${segments.map(encodeURIComponent).join("/")}`;
}

/** Adds the parameters that have a value. */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && value !== "");
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

/** For a write that may have to be sent again. (`crypto.randomUUID` is missing over plain HTTP.) */
export function idempotencyHeader() {
  return { "Idempotency-Key": `console-${crypto.getRandomValues(new Uint32Array(4)).join("-")}` };
}

async function reach(path, options) {
  try {
    return await fetch(path, options);
  } catch (cause) {
    if (cause.name === "AbortError") throw cause;
    const doubt = options.method === "GET" ? "" : " It may or may not have made the change; sending it again is safe.";
    throw new Error(`The service did not answer.${doubt}`, { cause });
  }
}

/** Resolves to a 2xx response, asking for the admin key for as long as the service wants another. */
export async function request(method, path, { headers, ...options } = {}) {
  for (;;) {
    const key = currentKey();
    const response = await reach(path, {
      ...options,
      method,
      cache: "no-store",
      headers: { ...headers, ...(key && { Authorization: `Bearer ${key}` }) },
    });
    if (response.ok) return response;
    const problem = new Problem(response.status, await response.json().catch(() => ({})));
    const wantsKey = problem.code === "unauthorized" || (problem.code === "forbidden" && key);
    if (!wantsKey) throw problem;
    if (key === currentKey()) await askForKey(key && problem.message);
  }
}

export async function read(path, signal) {
  return (await request("GET", path, { signal })).json();
}

export async function write(method, path, body, headers = {}) {
  const options = { body: JSON.stringify(body), headers: { "Content-Type": "application/json", ...headers } };
  return (await request(method, path, options)).json();
}
