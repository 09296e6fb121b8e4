import { setTimeout as sleep } from "node:timers/promises";
import { Attempt, type Batcher } from "./batcher.js";
import { Doubt } from "./doubt.js";
import { StockadeError, type Outcome, type Problem } from "./outcome.js";
import { noAnswer, type Reply } from "./reply.js";
import type { Request } from "./request.js";

const FIRST_PAUSE_MILLIS = 20;
const LONGEST_PAUSE_MILLIS = 1000;
const ABORTED = "The call was aborted";

/** The retry rules: what settles a call, and when to try again. */
export class Retries {
  readonly #batcher: Batcher;
  readonly #urls: number;
  readonly #retryForMillis: number;

  constructor(batcher: Batcher, urls: number, retryForMillis: number) {
    this.#batcher = batcher;
    this.#urls = urls;
    this.#retryForMillis = retryForMillis;
  }

  async send<T>(request: Request, signal?: AbortSignal, doubt = new Doubt(request)): Promise<Outcome<T>> {
    const deadline = performance.now() + this.#retryForMillis;
    for (let failures = 1; ; failures++) {
      doubt.began();
      const reply = await this.#attempt(request, signal);
      doubt.ended(reply);
      if (reply.kind === "success") return { kind: "ok", value: reply.body as T };

      // Neither "not found" nor a rejected key says anything of a write that is still on its way.
      const { kind, problem } = reply;
      if (kind === "refused" && !(doubt.isOpen && problem.status === 404)) return { kind, problem };
      if (kind === "rejected" && !doubt.isOpen) throw new StockadeError(problem);

      const left = deadline - performance.now();
      if (signal?.aborted || (failures >= this.#urls && left <= 0)) {
        const { reason } = doubt;
        return {
          kind: reason ? "unknown" : "unavailable",
          problem: reason ?? problem,
          retry: (options) => this.send(request, options?.signal, doubt),
        };
      }
      // An abort only cuts the pause short. The next attempt reports it.
      await sleep(this.#pauseMillis(failures, problem, left), undefined, { signal }).catch(() => undefined);
    }
  }

  #attempt(request: Request, signal: AbortSignal | undefined): Promise<Reply> {
    if (signal?.aborted) return Promise.resolve({ kind: "not-done", problem: noAnswer(ABORTED) });
    return new Promise((resolve) => {
      const abort = () => {
        attempt.abandoned = true;
        attempt.settle({ kind: attempt.sent ? "maybe-done" : "not-done", problem: noAnswer(ABORTED) });
      };
      const attempt = new Attempt(request, (reply) => {
        signal?.removeEventListener("abort", abort);
        resolve(reply);
      });
      signal?.addEventListener("abort", abort);
      this.#batcher.submit(attempt);
    });
  }

  /** Short while a URL is untried; then growing, and at least what Retry-After asks. */
  #pauseMillis(failures: number, { retryAfter = 0 }: Problem, left: number): number {
    const backoff = Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS * 2 ** Math.floor(failures / this.#urls));
    const asked = failures % this.#urls === 0 ? retryAfter * 1000 : 0;
    const longest = Math.max(FIRST_PAUSE_MILLIS, left / 2);
    return Math.min(asked, longest) + Math.random() * Math.min(backoff, longest);
  }
}
