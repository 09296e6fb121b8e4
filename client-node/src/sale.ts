import type { Outcome } from "./outcome.js";
import { idempotencyKey, segment, type Request } from "./request.js";
import type { Retries } from "./retries.js";
import type { ActionName, ActionPath, AnswerOf, BodyOf, Order, Purchase, Receipt } from "./types.js";

export interface CallOptions {
  /** A key of your own, such as an order's id, so that a repeat is recognised after your process restarts. */
  idempotencyKey?: string;
  /** Ends the call as `unavailable` if it has not left yet, and otherwise as `unknown`. It undoes nothing. */
  signal?: AbortSignal;
}

type ReadOptions = Pick<CallOptions, "signal">;

/** Acts on the purchase with this id. The body has the purchase's `token`, or `force` for staff. */
type Action<Name extends ActionName> = (
  id: string,
  body: BodyOf<ActionPath<Name>>,
  options?: CallOptions,
) => Promise<Outcome<AnswerOf<ActionPath<Name>>>>;

/** The purchases of one sale. */
export class Sale {
  readonly #retries: Retries;
  readonly #path: string;

  /** Confirms a hold, once it is paid for. */
  readonly confirm = this.#action("confirm");
  /** Gives a hold back, or leaves the queue. */
  readonly cancel = this.#action("cancel");
  /** Gives a hold more time. With `identities`, it checks a card before you charge it. */
  readonly extend = this.#action("extend");
  /** Gives a held or waiting purchase another cart. */
  readonly change = this.#action("change");
  /** Gives a confirmed purchase another cart. */
  readonly exchange = this.#action("exchange");
  /** Refunds all or part of a confirmed purchase. */
  readonly refund = this.#action("refund");
  /** Erases a purchase's personal text for good. It needs an admin key. */
  readonly erase = this.#action("erase");

  constructor(retries: Retries, id: string) {
    this.#retries = retries;
    this.#path = `/v1/sales/${segment(id)}`;
  }

  /** Takes the whole cart or nothing. With `wait`, a cart that cannot be had now joins the queue. */
  async buy(order: Order, options: CallOptions = {}): Promise<Outcome<Receipt>> {
    return this.#write(`${this.#path}/purchases`, { salePath: this.#path, action: "buy" }, order, options);
  }

  /** A purchase, without its token. */
  async read(id: string, { signal }: ReadOptions = {}): Promise<Outcome<Purchase>> {
    const entry = { salePath: this.#path, action: "read", id };
    return this.#retries.send({ path: this.#purchasePath(id), writes: false, entry }, signal);
  }

  /** Finds a purchase and its token, by its key or by its id and buyer. Not finding one settles no unknown outcome. */
  async lookup(
    query: BodyOf<"/v1/sales/{sale}/purchases/lookup">,
    { signal }: ReadOptions = {},
  ): Promise<Outcome<Receipt>> {
    const path = `${this.#path}/purchases/lookup`;
    return this.#retries.send({ path, body: JSON.stringify(query), writes: false }, signal);
  }

  #action<Name extends ActionName>(action: Name): Action<Name> {
    return async (id, body, options = {}) =>
      this.#write(`${this.#purchasePath(id)}/${action}`, { salePath: this.#path, action, id }, body, options);
  }

  /** Every write has a key. The routes that are safe to repeat without one ignore it. */
  #write<T>(path: string, entry: Request["entry"], body: unknown, options: CallOptions): Promise<Outcome<T>> {
    if (typeof body !== "object") throw new TypeError(`The body must be an object, not ${typeof body}`);
    const key = idempotencyKey(options.idempotencyKey);
    return this.#retries.send({ path, body: JSON.stringify(body), key, writes: true, entry }, options.signal);
  }

  #purchasePath(id: string): string {
    return `${this.#path}/purchases/${segment(id)}`;
  }
}
