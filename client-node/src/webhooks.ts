import { Webhook as Signature, WebhookVerificationError } from "standardwebhooks";
import type { Event } from "./types.js";

export interface Webhook {
  /** The same in every delivery of this event. */
  id: string;
  saleId: string;
  event: Event;
  /** Whether the event's list of items is empty only because it was too long to post. The feed has the whole event. */
  itemsOmitted: boolean;
}

type Envelope = Pick<Webhook, "saleId" | "itemsOmitted">;

/** Those of `node:http` and Express, or those of `fetch`. */
type AnyHeaders = Record<string, string | string[] | undefined> | Iterable<[string, string]>;

/** The request is not a webhook that Stockade has just signed. */
export class InvalidWebhookError extends Error {
  override readonly name = "InvalidWebhookError";
}

/** Checks the signatures of webhooks, as Standard Webhooks has them. */
export class WebhookVerifier {
  readonly #signatures: Signature[];

  /** Accepts what is signed with any of these secrets, each `whsec_` and then Base64. */
  constructor(secret: string, ...others: string[]) {
    this.#signatures = [secret, ...others].map((each) => new Signature(each));
  }

  /**
   * The webhook in a request, if it was signed within five minutes of now.
   *
   * @param body the bytes as they came, since parsing and writing them again changes them
   * @throws InvalidWebhookError
   */
  verify(headers: AnyHeaders, body: string | Uint8Array): Webhook {
    if (typeof body !== "string" && !(body instanceof Uint8Array)) {
      throw new TypeError("Give the body as it came, as a string or a Buffer, and not parsed");
    }
    const entries = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
    const named = Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), String(value ?? "")]));
    const payload = this.#verified(named, body) as { data?: Event & Partial<Envelope> } | undefined;
    if (payload?.data?.saleId === undefined) {
      throw new InvalidWebhookError("The body is signed, but is not an event of Stockade's");
    }
    const { saleId, itemsOmitted = false, ...event } = payload.data;
    return { id: String(named["webhook-id"]), saleId, event, itemsOmitted };
  }

  #verified(headers: Record<string, string>, body: string | Uint8Array): unknown {
    let reason;
    for (const signature of this.#signatures) {
      try {
        return signature.verify(body, headers);
      } catch (error) {
        if (!(error instanceof WebhookVerificationError || error instanceof SyntaxError)) throw error;
        reason = error.message;
      }
    }
    throw new InvalidWebhookError(reason);
  }
}
