import type { Problem } from "./outcome.js";
import { noAnswer, type Reply } from "./reply.js";
import type { Request } from "./request.js";

/** What the attempts at one request may have done. All its sendings share it, since any outcome may be retried. */
export class Doubt {
  readonly #writes: boolean;
  #underWay = 0;
  #done = false;
  #cause: Problem | undefined;

  constructor({ writes }: Request) {
    this.#writes = writes;
  }

  /** Whether an attempt may have taken effect unseen, or may yet. */
  get isOpen(): boolean {
    return this.#writes && (this.#cause !== undefined || this.#underWay > 0);
  }

  /** Why nobody can say that nothing was done. Undefined if that can be said. */
  get reason(): Problem | undefined {
    if (!this.isOpen && !(this.#writes && this.#done)) return undefined;
    return this.#cause ?? noAnswer("Another sending of this call is under way, or has succeeded");
  }

  began(): void {
    this.#underWay++;
  }

  ended(reply: Reply): void {
    this.#underWay--;
    this.#done ||= reply.kind === "success";
    // A cause that names the purchase is kept over later ones.
    if (reply.kind === "maybe-done" && this.#cause?.id === undefined) this.#cause = reply.problem;
  }
}
