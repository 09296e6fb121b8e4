/** What to send, whichever instance it goes to. */
export interface Request {
  path: string;
  /** JSON text, made once so that every attempt means the same. A request without one is a GET. */
  body?: string;
  key?: string;
  /** Whether an attempt that gets no answer may have changed something. */
  writes: boolean;
  /** How a batch names it. A request without this must go alone. */
  entry?: { salePath: string; action: string; id?: string };
}

/** Text as one path segment. */
export function segment(text: string): string {
  // Escaped or not, these would lead to another route.
  if (typeof text !== "string" || /^\.{0,2}$/.test(text)) {
    throw new TypeError('A name or id must be text, and not empty, "." or ".."');
  }
  return encodeURIComponent(text);
}

/** The caller's idempotency key, or a new one. */
export function idempotencyKey(chosen: string | undefined): string {
  if (chosen === undefined) return crypto.randomUUID();
  // Only these mean the same in a header as in a batch.
  if (typeof chosen !== "string" || !/^(?! )[ !#-~]{1,255}(?<! )$/.test(chosen)) {
    throw new TypeError(
      "An idempotency key must be 1 to 255 printable ASCII characters, without double quotes or spaces at its ends",
    );
  }
  return chosen;
}
