// The real service that ./dev check-typescript has started, and a proxy that spoils requests to it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { Stockade, type Order, type Sale, type Schemas, type Settings } from "../src/index.js";

export function setting(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set. Run these tests with ./dev check-typescript.`);
}

export const url = setting("STOCKADE_URL");
export const key = setting("STOCKADE_KEY");

export const shoes = (quantity = 1): Order => ({ items: [{ sku: "shoe", quantity }] });

export type Fault = (response: ServerResponse, forward: () => Promise<Response>) => unknown;

export const pass: Fault = async (response, forward) => {
  const answer = await forward();
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
};
export const hang: Fault = () => undefined;
export const cut: Fault = (response) => response.destroy();
export const answer =
  (status: number, body: unknown, headers = {}): Fault =>
  (response) =>
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
export const unavailable = answer(503, { code: "unavailable" });
export const unknown = answer(504, { code: "outcome-unknown", id: "p1" });

/** The service does the work, but the client gets this instead of its answer. */
export const doneBut =
  (fault: Fault): Fault =>
  async (response, forward) => {
    await forward();
    fault(response, forward);
  };

/** Serves on a free port until the test ends, and returns the URL. */
export async function serve(t: TestContext, listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A new sale of shoes, behind a proxy. */
export class Shop {
  readonly id = crypto.randomUUID();
  /** The last segment of each path that the proxy saw. */
  readonly routes: string[] = [];
  /** What happens to the next requests, whatever their route. */
  readonly next: Fault[] = [];
  /** What happens to the next batches. */
  readonly nextBatches: Fault[] = [];
  always = pass;
  proxy = "";

  static async open(t: TestContext, stock = 10_000, rules = {}): Promise<Shop> {
    const shop = new Shop();
    await shop.#admin("PUT", { items: [{ sku: "shoe", stock }], ...rules });
    shop.proxy = await serve(t, (request, response) => {
      const { method, url: path = "" } = request;
      const route = path.slice(path.lastIndexOf("/") + 1);
      shop.routes.push(route);
      const fault = (route === "batch" ? shop.nextBatches.shift() : undefined) ?? shop.next.shift() ?? shop.always;
      const headers = Object.entries(request.headers).filter(([name]) =>
        /^(authorization|idempotency-key)$/.test(name),
      );
      const forward = async () =>
        fetch(url + path, { method, headers: headers as string[][], body: (await text(request)) || null });
      fault(response, forward);
    });
    return shop;
  }

  sale(settings: Partial<Settings> = {}): Sale {
    return new Stockade({ url: this.proxy, key, ...settings }).sale(this.id);
  }

  async held(): Promise<number | undefined> {
    return (await this.#admin("GET")).items[0]?.held;
  }

  async #admin(method: string, body?: object): Promise<Schemas["Sale"]> {
    const headers = { authorization: `Bearer ${key}` };
    const response = await fetch(`${url}/v1/sales/${this.id}`, { method, headers, body: JSON.stringify(body) });
    assert.ok(response.ok);
    return (await response.json()) as Schemas["Sale"];
  }
}
