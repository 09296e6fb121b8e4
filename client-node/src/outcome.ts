import type { Schemas } from "./types.js";

/** Why a call did not succeed. Handle a `code` that you do not know by its `status`. */
export interface Problem extends Omit<Schemas["Problem"], "code"> {
  /** `no-answer` is the client's own, for a broken connection, a timeout or a proxy's error page. */
  code: Schemas["Problem"]["code"] | "no-answer";
  /** The seconds after which it is worth asking again. */
  retryAfter?: number;
}

/** A call that ran out of time or was aborted. */
interface Unsettled<T> {
  problem: Problem;
  /** Sends the same call again, with the same idempotency key. */
  retry: (options?: { signal?: AbortSignal }) => Promise<Outcome<T>>;
}

/** How a call ended, after its retries. */
export type Outcome<T> =
  /** It was done. */
  | { kind: "ok"; value: T }
  /** The service said no, as when a sale is sold out. */
  | { kind: "refused"; problem: Problem }
  /** No instance could serve it, and nothing was done. */
  | ({ kind: "unavailable" } & Unsettled<T>)
  /** It may have been done, or may yet be. Only sending it again settles that. */
  | ({ kind: "unknown" } & Unsettled<T>);

/** An invalid request, a key that is not accepted, or an outcome that the caller did not expect. */
export class StockadeError extends Error {
  override readonly name = "StockadeError";

  constructor(
    readonly problem: Problem,
    summary = "Stockade said no",
  ) {
    super(`${summary} (${problem.status ? `${problem.status} ` : ""}${problem.code}: ${problem.detail})`);
  }
}

const SUMMARIES = { refused: undefined, unavailable: "Stockade is unavailable", unknown: "The outcome is unknown" };

/** The value of an `ok`. Any other outcome throws a {@link StockadeError}. */
export function orThrow<T>(outcome: Outcome<T>): T {
  if (outcome.kind === "ok") return outcome.value;
  throw new StockadeError(outcome.problem, SUMMARIES[outcome.kind]);
}
