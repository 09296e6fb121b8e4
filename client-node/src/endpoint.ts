import type { Dispatcher } from "undici";
import { isTurnedDown, noAnswer, replyOf, type Reply } from "./reply.js";
import type { Request } from "./request.js";

const AVOID_MILLIS = 10_000;

export interface HttpSettings {
  dispatcher: Dispatcher;
  apiKey: string | undefined;
  timeoutMillis: number;
}

/** One URL of the service. */
export class Endpoint {
  readonly #origin: string;
  readonly #prefix: string;
  readonly #http: HttpSettings;
  #avoidUntil = 0;

  constructor(url: string, http: HttpSettings) {
    if (!/^https?:\/\/[^/?#@]+(\/[^?#]*)?$/i.test(url) || !URL.canParse(url)) {
      // The URL is left out, since it may hold a password.
      throw new TypeError("A URL must look like http://host:8080 or https://host/prefix, without user or query");
    }
    const { origin, pathname } = new URL(url);
    this.#origin = origin;
    this.#prefix = pathname.replace(/\/+$/, "");
    this.#http = http;
  }

  /** Sends the request once. A failure comes back as a reply too. */
  async send({ path, body, key }: Request): Promise<Reply> {
    const { dispatcher, apiKey, timeoutMillis } = this.#http;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(new Error(`timed out after ${timeoutMillis} ms`)), timeoutMillis);
    try {
      const response = await dispatcher.request({
        origin: this.#origin,
        path: this.#prefix + path,
        method: body === undefined ? "GET" : "POST",
        headers: {
          authorization: apiKey && `Bearer ${apiKey}`,
          "content-type": body && "application/json",
          "idempotency-key": key,
        },
        body,
        signal: timeout.signal,
      });
      return this.note(
        replyOf(response.statusCode, parse(await response.body.text()), response.headers["retry-after"]),
      );
    } catch (error) {
      const problem = noAnswer(`No answer from ${this.#origin}: ${describe(error)}`);
      return this.note({ kind: neverConnected(error) ? "not-done" : "maybe-done", problem });
    } finally {
      clearTimeout(timer);
    }
  }

  /** Returns the reply. If it shows that this endpoint could not serve, others are preferred for a while. */
  note(reply: Reply): Reply {
    if (reply.kind !== "success" && !isTurnedDown(reply)) this.#avoidUntil = performance.now() + AVOID_MILLIS;
    return reply;
  }

  avoidedFor(now: number): number {
    return Math.max(0, this.#avoidUntil - now);
  }
}

/** A client's URLs, taken in turn. */
export class Endpoints {
  readonly #all: Endpoint[];

  constructor(urls: readonly string[], http: HttpSettings) {
    if (urls.length === 0) throw new TypeError("Give at least one URL, such as http://127.0.0.1:8080");
    this.#all = urls.map((url) => new Endpoint(url, http));
  }

  get size(): number {
    return this.#all.length;
  }

  /** The next that has not failed lately, or else the one that failed longest ago. */
  pick(): Endpoint {
    const now = performance.now();
    const best = this.#all.reduce((a, b) => (b.avoidedFor(now) < a.avoidedFor(now) ? b : a));
    this.#all.push(...this.#all.splice(this.#all.indexOf(best), 1));
    return best;
  }
}

/** Undefined for what is not JSON, such as a proxy's error page. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

// Node reports a host with several addresses as an AggregateError, with an error for each.
function neverConnected(error: unknown): boolean {
  if (error instanceof AggregateError) return error.errors.every(neverConnected);
  const { code, syscall } = error as NodeJS.ErrnoException;
  return syscall === "connect" || syscall === "getaddrinfo" || code === "UND_ERR_CONNECT_TIMEOUT";
}

function describe(error: unknown): string {
  return error instanceof AggregateError ? error.errors.join(", ") : String(error);
}
