import { MAX_ENTRIES, pack, replyAt, requestOf, type Batch } from "./batch.js";
import type { Endpoints } from "./endpoint.js";
import { isTurnedDown, type Reply } from "./reply.js";
import type { Request } from "./request.js";

/** With two, the service works on one request while the client reads the answer to the other. */
const SLOTS = 2;
const LONGEST_WAIT_MILLIS = 100;

/** One try at a request. */
export class Attempt {
  /** Whether it has left. */
  sent = false;
  /** Set this to keep it from leaving. */
  abandoned = false;

  constructor(
    readonly request: Request,
    readonly settle: (reply: Reply) => void,
  ) {}
}

/** One sale's slots, and the attempts that wait for one. */
interface Lane {
  salePath: string;
  underWay: number;
  waiting: Attempt[];
  watchdog?: NodeJS.Timeout;
}

/**
 * Sends a request at once while its sale has a free slot. Otherwise the request waits, and all that wait leave
 * together as soon as a slot comes free. Nothing ever waits for a batch to fill.
 */
export class Batcher {
  readonly #endpoints: Endpoints;
  readonly #longestWaitMillis: number;
  /** By the sale's path, and only while it has a request under way. */
  readonly #lanes = new Map<string, Lane>();

  constructor(endpoints: Endpoints, attemptTimeoutMillis: number) {
    this.#endpoints = endpoints;
    // An attempt's timeout starts when it leaves, so the wait before that must be small beside it.
    this.#longestWaitMillis = Math.min(LONGEST_WAIT_MILLIS, attemptTimeoutMillis / 10);
  }

  submit(attempt: Attempt): void {
    const salePath = attempt.request.entry?.salePath;
    if (salePath === undefined) {
      void this.#sendAlone(attempt);
      return;
    }
    const lane = this.#lanes.get(salePath) ?? this.#newLane(salePath);
    if (lane.underWay < SLOTS) {
      void this.#occupySlot(lane, this.#sendAlone(attempt));
      return;
    }
    lane.waiting.push(attempt);
    if (lane.waiting.length === 1) {
      // If the requests under way are slow or hung, they keep the old lane and the sale gets a new one.
      lane.watchdog = setTimeout(() => this.#dispatch(lane, this.#newLane(salePath)), this.#longestWaitMillis);
    } else if (lane.waiting.length === MAX_ENTRIES) {
      this.#dispatch(lane, lane); // A full batch gains nothing by waiting.
    }
  }

  #newLane(salePath: string): Lane {
    const lane = { salePath, underWay: 0, waiting: [] };
    this.#lanes.set(salePath, lane);
    return lane;
  }

  /** Sends all that wait in one lane, on a slot of another or the same. */
  #dispatch(from: Lane, on: Lane): void {
    clearTimeout(from.watchdog);
    const leaving = from.waiting.splice(0).filter((attempt) => !attempt.abandoned);
    void this.#occupySlot(on, Promise.all(pack(leaving).map((batch) => this.#send(on.salePath, batch))));
  }

  async #occupySlot(lane: Lane, sending: Promise<unknown>): Promise<void> {
    lane.underWay++;
    await sending;
    lane.underWay--;
    if (lane.waiting.length > 0) {
      this.#dispatch(lane, lane);
    } else if (lane.underWay === 0 && this.#lanes.get(lane.salePath) === lane) {
      this.#lanes.delete(lane.salePath);
    }
  }

  async #send(salePath: string, batch: Batch<Attempt>): Promise<void> {
    const { members } = batch;
    if (members.length > 1) {
      for (const attempt of members) attempt.sent = true;
      const endpoint = this.#endpoints.pick();
      const whole = await endpoint.send(requestOf(salePath, batch));
      if (!isTurnedDown(whole)) {
        members.forEach((attempt, i) => attempt.settle(endpoint.note(replyAt(whole, i, members.length))));
        return;
      }
      // Nothing was done, and the reason may not hold for any one of them: a proxy may allow only smaller bodies,
      // or only the other routes.
    }
    await Promise.all(members.filter((attempt) => !attempt.abandoned).map((attempt) => this.#sendAlone(attempt)));
  }

  async #sendAlone(attempt: Attempt): Promise<void> {
    attempt.sent = true;
    attempt.settle(await this.#endpoints.pick().send(attempt.request));
  }
}
