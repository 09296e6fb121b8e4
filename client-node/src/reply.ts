import type { Problem } from "./outcome.js";

/** `refused` is the service's no. `rejected` means that the request, the API key or the URL is wrong. */
type Failure = "refused" | "rejected" | "not-done" | "maybe-done";

/** What one attempt showed. */
export type Reply = { kind: "success"; body: object } | { kind: Failure; problem: Problem };

export function replyOf(status: number, body: unknown, retryAfter: unknown): Reply {
  const json = typeof body === "object" ? body : null;
  if (status >= 200 && status < 300 && json) return { kind: "success", body: json };

  const fromStockade = json !== null && "code" in json && typeof json.code === "string";
  const problem = { ...(fromStockade ? (json as Problem) : noAnswer("The answer did not come from Stockade")), status };
  if (/^\d+$/.test(String(retryAfter))) problem.retryAfter = Number(retryAfter);
  return { kind: kindOf(problem, fromStockade), problem };
}

export function noAnswer(detail: string): Problem {
  return { status: 0, title: "No answer", code: "no-answer", detail };
}

/** Whether the request arrived and was turned down, so that sending it again would not help. */
export function isTurnedDown(reply: Reply): boolean {
  return reply.kind === "refused" || reply.kind === "rejected";
}

function kindOf({ status, code }: Problem, fromStockade: boolean): Failure {
  switch (status) {
    case 404:
    case 409:
    case 422:
      return fromStockade ? "refused" : "rejected";
    case 403:
      return code === "wrong-token" ? "refused" : "rejected";
    case 408:
    case 429:
      return "not-done";
    case 503:
      // A proxy also says 503 when its connection broke after it had passed the request on.
      return fromStockade ? "not-done" : "maybe-done";
    default:
      return status >= 300 && status < 500 ? "rejected" : "maybe-done";
  }
}
