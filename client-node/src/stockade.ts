import { Agent, type Dispatcher } from "undici";
import { Batcher } from "./batcher.js";
import { Endpoints } from "./endpoint.js";
import { Retries } from "./retries.js";
import { Sale } from "./sale.js";

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MILLIS = 2 ** 31 - 1;

export interface Settings {
  /** An instance or a load balancer, or several to take in turn. */
  url: string | readonly string[];
  /** An API key of any role. */
  key?: string | undefined;
  /** How long one attempt may take: 5,000. Keep it above the service's request timeout. */
  attemptTimeoutMillis?: number;
  /** How long a call keeps trying: 20,000, to outlast a failover. Zero tries each URL once. */
  retryForMillis?: number;
  /** An undici dispatcher of your own, for TLS settings or a proxy. */
  dispatcher?: Dispatcher;
}

/** A client of one Stockade deployment. Make one and share it, so that it can batch. It needs no closing. */
export class Stockade {
  readonly #retries: Retries;

  constructor({ url, key, attemptTimeoutMillis = 5000, retryForMillis = 20_000, dispatcher }: Settings) {
    if (key !== undefined && !/^[!-~]+$/.test(key)) {
      throw new TypeError("The key must be printable ASCII without spaces");
    }
    if (!(attemptTimeoutMillis > 0 && attemptTimeoutMillis <= LONGEST_TIMER_MILLIS)) {
      throw new RangeError(`attemptTimeoutMillis must be 1 to ${LONGEST_TIMER_MILLIS}, not ${attemptTimeoutMillis}`);
    }
    if (!(retryForMillis >= 0)) {
      throw new RangeError(`retryForMillis must be 0 or more, not ${retryForMillis}`);
    }
    const endpoints = new Endpoints([url].flat(), {
      dispatcher: dispatcher ?? new Agent({ connect: { timeout: Math.min(2000, attemptTimeoutMillis) } }),
      apiKey: key,
      timeoutMillis: attemptTimeoutMillis,
    });
    this.#retries = new Retries(new Batcher(endpoints, attemptTimeoutMillis), endpoints.size, retryForMillis);
  }

  /** The purchases of one sale. */
  sale(id: string): Sale {
    return new Sale(this.#retries, id);
  }
}
