// Calls made in one tick behave the same every time: two leave alone, and the rest queue behind them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { orThrow, StockadeError, type Sale } from "../src/index.js";
import { answer, cut, doneBut, hang, shoes, Shop, unavailable, unknown, url, type Fault } from "./service.js";

function busy(sale: Sale): Sale {
  void sale.read("none");
  void sale.read("none");
  return sale;
}

const buy = (sale: Sale, length: number, order = shoes()) => Promise.all(Array.from({ length }, () => sale.buy(order)));
const sentLater = (shop: Shop) => shop.routes.filter((route) => route !== "none");

test("calls that pile up leave together, and each gets its own outcome", async (t) => {
  const shop = await Shop.open(t, 10);
  const direct = shop.sale({ url });
  const paid = orThrow(await direct.buy(shoes()));
  const dropped = orThrow(await direct.buy(shoes()));
  const sale = busy(shop.sale());

  const [bought, refused, confirmed, cancelled, read] = await Promise.all([
    sale.buy({ ...shoes(), buyer: 'zoë "靴"' }, { idempotencyKey: "order 8" }),
    sale.buy(shoes(10)),
    sale.confirm(paid.id, { token: paid.token, paymentReference: "pay-1" }),
    sale.cancel(dropped.id, { token: dropped.token }),
    sale.read(paid.id),
    assert.rejects(sale.buy(shoes(0)), StockadeError),
  ]);

  const found = orThrow(await direct.lookup({ buyer: 'zoë "靴"', idempotencyKey: "order 8" }));
  assert.equal(orThrow(bought).token, found.token);
  assert.equal(refused.kind, "refused");
  assert.equal(orThrow(confirmed).paymentReference, "pay-1");
  assert.equal(orThrow(cancelled).status, "cancelled");
  assert.equal(orThrow(read).id, paid.id);
  assert.deepEqual(sentLater(shop), ["batch"]);
});

test("a batch has at most 500 entries", async (t) => {
  const shop = await Shop.open(t);
  const outcomes = await buy(busy(shop.sale()), 1200);
  assert.equal(new Set(outcomes.map((outcome) => orThrow(outcome).id)).size, 1200);
  assert.deepEqual(sentLater(shop), ["batch", "batch", "batch"]);
});

test("a batch has at most 1 MiB", async (t) => {
  const shop = await Shop.open(t);
  // Together they have 1.5 MB, but only half a million characters.
  const large = { items: Array.from({ length: 50 }, () => ({ sku: "靴".repeat(250) })) };
  const outcomes = await buy(busy(shop.sale()), 40, large);
  assert.ok(outcomes.every((outcome) => outcome.kind === "refused"));
  assert.deepEqual(sentLater(shop), ["batch", "batch"]);
});

const wholeFailures: [string, Fault, string][] = [
  ["Stockade's 503", unavailable, "unavailable"],
  ["a proxy's 503", answer(503, "upstream reset"), "unknown"],
  ["a lost answer", doneBut(cut), "unknown"],
  ["too few results", answer(200, { results: [{ status: 201, body: {} }] }), "unknown"],
];
for (const [name, fault, kind] of wholeFailures) {
  test(`${name} for a batch leaves its writes ${kind}`, async (t) => {
    const shop = await Shop.open(t);
    shop.nextBatches.push(fault);
    const sale = busy(shop.sale({ retryForMillis: 0 }));
    const outcomes = await Promise.all([sale.buy(shoes()), sale.buy(shoes()), sale.read("any")]);
    assert.deepEqual(
      outcomes.map((outcome) => outcome.kind),
      [kind, kind, "unavailable"],
    );
  });
}

test("an entry's 503 and 504 concern that call alone", async (t) => {
  const shop = await Shop.open(t);
  const results = [503, 504, 409].map((status) => ({ status, body: { code: "any" }, retryAfter: 7 }));
  shop.nextBatches.push(answer(200, { results }));
  const outcomes = await buy(busy(shop.sale({ retryForMillis: 0 })), 3);
  assert.deepEqual(
    outcomes.map((outcome) => outcome.kind !== "ok" && `${outcome.kind} ${String(outcome.problem.retryAfter)}`),
    ["unavailable 7", "unknown 7", "refused 7"],
  );
});

test("each call retries by its key when a batch's answer is lost", async (t) => {
  const shop = await Shop.open(t);
  shop.nextBatches.push(doneBut(cut), doneBut(unknown));
  (await buy(busy(shop.sale()), 20)).forEach(orThrow);
  assert.equal(await shop.held(), 20);
});

test("calls go alone when a proxy turns their batch down", async (t) => {
  const shop = await Shop.open(t);
  shop.nextBatches.push(answer(413, "<html>"));
  (await buy(busy(shop.sale()), 2)).forEach(orThrow);
  assert.deepEqual(sentLater(shop), ["batch", "purchases", "purchases"]);
});

test("a call that is aborted while it is queued is never sent", async (t) => {
  const shop = await Shop.open(t);
  const sale = busy(shop.sale());
  const caller = new AbortController();
  const aborted = sale.buy(shoes(100), { signal: caller.signal });
  const kept = buy(sale, 2);
  caller.abort();

  assert.equal((await aborted).kind, "unavailable");
  (await kept).forEach(orThrow);
  assert.equal(await shop.held(), 2);
});

test("hung requests do not hold later calls", { timeout: 30_000 }, async (t) => {
  const shop = await Shop.open(t);
  const sale = shop.sale({ attemptTimeoutMillis: 3_600_000, retryForMillis: 0 });
  await new Promise((bothHang) => {
    shop.next.push(hang, bothHang);
    busy(sale);
  });
  orThrow(await sale.buy(shoes()));
});
