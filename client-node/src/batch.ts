// The batch route's format and limits.
import { noAnswer, replyOf, type Reply } from "./reply.js";
import type { Request } from "./request.js";

export const MAX_ENTRIES = 500;
const MAX_BYTES = 1 << 20;

export interface Batch<Member> {
  members: Member[];
  entries: string[];
  bytes: number;
}

interface Result {
  status: number;
  body: unknown;
  retryAfter?: number;
}

/** Packs the requests, in order, into as few batches as the route's limits allow. */
export function pack<Member extends { request: Request }>(members: Member[]): Batch<Member>[] {
  const batches: Batch<Member>[] = [];
  for (const member of members) {
    const entry = entryOf(member.request);
    const bytes = Buffer.byteLength(entry) + ",".length;
    let last = batches.at(-1);
    if (!last || last.members.length === MAX_ENTRIES || last.bytes + bytes > MAX_BYTES) {
      last = { members: [], entries: [], bytes: envelope([]).length };
      batches.push(last);
    }
    last.members.push(member);
    last.entries.push(entry);
    last.bytes += bytes;
  }
  return batches;
}

export function requestOf(salePath: string, batch: Batch<unknown>): Request {
  return { path: `${salePath}/batch`, body: envelope(batch.entries), writes: true };
}

/** The reply to one entry. If the batch failed or may have been done, so it is with each entry. */
export function replyAt(whole: Reply, index: number, size: number): Reply {
  if (whole.kind !== "success") return whole;
  const { results } = whole.body as { results?: Result[] };
  const result = results?.length === size ? results[index] : undefined;
  return result
    ? replyOf(result.status, result.body, result.retryAfter)
    : { kind: "maybe-done", problem: noAnswer("The batch's answer does not fit its requests") };
}

function envelope(entries: string[]): string {
  return `{"requests":[${entries.join(",")}]}`;
}

function entryOf({ entry, key, body }: Request): string {
  const head = JSON.stringify({ action: entry?.action, id: entry?.id, key });
  return body === undefined ? head : `${head.slice(0, -1)},"body":${body}}`;
}
