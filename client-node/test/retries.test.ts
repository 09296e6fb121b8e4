import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { test } from "node:test";
import { orThrow } from "../src/index.js";
import { answer, cut, doneBut, hang, pass, shoes, Shop, unavailable, unknown, url, type Fault } from "./service.js";

test("buys once however many answers are lost, even if the caller changes the order meanwhile", async (t) => {
  const shop = await Shop.open(t);
  shop.next.push(doneBut(cut), doneBut(unknown), unavailable, doneBut(answer(502, "<html>")));
  const order = shoes();

  const buying = shop.sale().buy(order);
  order.items = [];

  orThrow(await buying);
  assert.equal(shop.routes.length, 5);
  assert.equal(await shop.held(), 1);
});

for (const status of [503, 404, 401]) {
  test(`a ${status} does not settle a doubt, and a retry does`, async (t) => {
    const shop = await Shop.open(t);
    shop.next.push(doneBut(unknown));
    shop.always = answer(status, { code: "whatever" });

    const first = await shop.sale({ url: [shop.proxy, shop.proxy], retryForMillis: 0 }).buy(shoes());
    assert.ok(first.kind === "unknown");
    assert.equal(first.problem.id, "p1");
    assert.equal((await first.retry()).kind, "unknown");

    shop.always = pass;
    orThrow(await first.retry());
    assert.equal(await shop.held(), 1);
  });
}

for (const status of [503, 404]) {
  test(`after a ${status}, an earlier outcome's retry knows of a later doubt`, async (t) => {
    const shop = await Shop.open(t);
    shop.next.push(unavailable, doneBut(unknown), answer(status, { code: "whatever" }));
    const first = await shop.sale({ retryForMillis: 0 }).buy(shoes());
    assert.ok(first.kind === "unavailable");

    assert.equal((await first.retry()).kind, "unknown");
    const again = await first.retry();

    assert.ok(again.kind === "unknown");
    assert.equal(again.problem.id, "p1");
  });
}

test("a retry is not unavailable while another is under way, or after it has succeeded", async (t) => {
  const shop = await Shop.open(t);
  shop.always = unavailable;
  const first = await shop.sale({ retryForMillis: 0, attemptTimeoutMillis: 60_000 }).buy(shoes());
  assert.ok(first.kind === "unavailable");
  const arrived = new Promise<Parameters<Fault>>((resolve) => shop.next.push((...request) => resolve(request)));
  const slow = first.retry();
  const request = await arrived;

  assert.equal((await first.retry()).kind, "unknown");
  pass(...request);
  orThrow(await slow);
  assert.equal((await first.retry()).kind, "unknown");
});

test("only Stockade's own 503 promises that nothing was done", async (t) => {
  const shop = await Shop.open(t);
  const sale = shop.sale({ retryForMillis: 0 });
  shop.next.push(unavailable);
  shop.always = answer(503, "upstream reset");

  assert.equal((await sale.buy(shoes())).kind, "unavailable");
  assert.equal((await sale.buy(shoes())).kind, "unknown");
  assert.equal((await sale.read("any")).kind, "unavailable", "a read is never in doubt");
});

test("a URL that refuses connections did nothing", async (t) => {
  const shop = await Shop.open(t);
  const gone = createServer().listen(0, "127.0.0.1");
  await once(gone, "listening");
  const dead = `http://127.0.0.1:${(gone.address() as AddressInfo).port}`;
  await once(gone.close(), "close");

  assert.equal((await shop.sale({ url: dead, retryForMillis: 0 }).buy(shoes())).kind, "unavailable");
});

test("gives up on an answer that stalls", async (t) => {
  const shop = await Shop.open(t);
  const stallInBody: Fault = (response) => response.writeHead(200).write("{");
  for (shop.always of [hang, stallInBody]) {
    assert.equal((await shop.sale({ attemptTimeoutMillis: 200, retryForMillis: 0 }).buy(shoes())).kind, "unknown");
  }
});

test("shares calls between URLs, and passes over one that failed", async (t) => {
  const shop = await Shop.open(t);
  const sale = shop.sale({ url: [shop.proxy, `${url}/`] });
  for (let i = 0; i < 4; i++) orThrow(await sale.buy(shoes()));
  assert.equal(shop.routes.length, 2);

  shop.always = unavailable;
  for (let i = 0; i < 6; i++) orThrow(await sale.buy(shoes()));
  assert.equal(shop.routes.length, 3);
});

test("honours Retry-After", async (t) => {
  const shop = await Shop.open(t);
  shop.next.push(answer(503, { code: "unavailable" }, { "retry-after": "1" }));
  const started = performance.now();
  orThrow(await shop.sale().buy(shoes()));
  assert.ok(performance.now() - started > 990);
});

test("an abort after the request has left makes the outcome unknown", async (t) => {
  const shop = await Shop.open(t);
  const caller = new AbortController();
  shop.next.push(doneBut(() => caller.abort()));

  const outcome = await shop.sale().buy(shoes(), { signal: caller.signal });
  assert.ok(outcome.kind === "unknown");
  orThrow(await outcome.retry());
  assert.equal(await shop.held(), 1);
});
