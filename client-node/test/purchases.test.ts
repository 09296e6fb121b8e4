import assert from "node:assert/strict";
import { test } from "node:test";
import { mustGiveBack, orThrow, Stockade, StockadeError } from "../src/index.js";
import { shoes, Shop, url } from "./service.js";

test("takes a purchase from hold to refund, each call by its own route", async (t) => {
  const shop = await Shop.open(t);
  const sale = shop.sale();
  const held = orThrow(await sale.buy({ ...shoes(), buyer: "zoë" }, { idempotencyKey: "order 8" }));
  const { id, token } = held;

  assert.equal(orThrow(await sale.lookup({ buyer: "zoë", idempotencyKey: "order 8" })).token, token);
  assert.equal(orThrow(await sale.change(id, { token, ...shoes(3) })).items[0]?.quantity, 3);
  assert.notEqual(orThrow(await sale.extend(id, { token, seconds: 1200 })).expiresAt, held.expiresAt);
  assert.equal(orThrow(await sale.confirm(id, { token, paymentReference: "pay-1" })).status, "confirmed");
  assert.equal(orThrow(await sale.refund(id, { force: true, restock: true, ...shoes(1) })).items[0]?.refunded, 1);
  assert.equal(orThrow(await sale.read(id)).paymentReference, "pay-1");
  assert.deepEqual(shop.routes, ["purchases", "lookup", "change", "extend", "confirm", "refund", id]);
});

test("joins and leaves a queue", async (t) => {
  const sale = (await Shop.open(t, 1, { paused: true, queue: {} })).sale();
  const { id, token, status } = orThrow(await sale.buy({ ...shoes(), buyer: "ann", wait: true }));
  assert.equal(status, "waiting");
  assert.equal(orThrow(await sale.cancel(id, { token })).status, "cancelled");
});

test("checks a card late, and exchanges a confirmed cart once", async (t) => {
  const shop = await Shop.open(t, 9, { limitPerBuyer: 2 });
  const sale = shop.sale();
  const identities = ["card:1"];
  const { id, token } = orThrow(await sale.buy({ ...shoes(), buyer: "ann" }));
  const bob = orThrow(await sale.buy({ ...shoes(), buyer: "bob" }));
  orThrow(await sale.confirm(id, { token, identities }));

  const exchange = (units: number) => sale.exchange(id, { token, ...shoes(units) }, { idempotencyKey: "swap" });
  assert.equal(orThrow(await exchange(2)).items[0]?.quantity, 2);
  assert.equal((await exchange(1)).kind, "refused");
  const sameCard = await sale.extend(bob.id, { token: bob.token, seconds: 60, identities });
  assert.ok(sameCard.kind === "refused");
  assert.equal(sameCard.problem.identity, 0);
  assert.equal(orThrow(await sale.lookup({ buyer: "bob", id: bob.id })).token, bob.token);
});

test("a payment does not go back because its purchase was erased", async (t) => {
  const sale = (await Shop.open(t)).sale();
  const { id, token } = orThrow(await sale.buy({ ...shoes(), buyer: "ann" }));
  const pay = async () => orThrow(await sale.confirm(id, { token, paymentReference: "pay-1", reacquire: true }));
  assert.equal(mustGiveBack(await pay(), "pay-1"), false);
  assert.equal(mustGiveBack(await pay(), "pay-2"), true);

  assert.equal(orThrow(await sale.erase(id, { force: true })).buyer, null);
  assert.equal(mustGiveBack(await pay(), "pay-1"), false);

  const left = orThrow(await sale.buy(shoes()));
  orThrow(await sale.cancel(left.id, { token: left.token }));
  assert.equal(mustGiveBack(orThrow(await sale.erase(left.id, { force: true })), "pay-3"), true);
});

test("a refusal is a value with its details", async (t) => {
  const sale = (await Shop.open(t, 1)).sale();
  const { id } = orThrow(await sale.buy(shoes()));

  const late = await sale.buy(shoes());
  assert.ok(late.kind === "refused");
  assert.deepEqual(late.problem.items, [{ sku: "shoe", requested: 1, available: 0, held: 1 }]);
  assert.equal(typeof late.problem.retryAfter, "number");
  assert.throws(() => orThrow(late), /409 all-held/);
  assert.equal((await sale.confirm(id, { token: "wrong" })).kind, "refused");
  assert.equal((await sale.read("a/b?c")).kind, "refused");
});

test("a mistake in the program or its settings throws", async (t) => {
  const shop = await Shop.open(t);
  await assert.rejects(shop.sale().buy(shoes(0)), StockadeError);
  await assert.rejects(shop.sale({ key: "not-a-key-of-this-service" }).buy(shoes()), /401/);
  await assert.rejects(shop.sale().buy(shoes(), { idempotencyKey: '"quoted"' }), /printable ASCII/);
  await assert.rejects(shop.sale().read(".."), /must be text/);
  // @ts-expect-error An extension needs its seconds.
  await assert.rejects(shop.sale().extend("id", { token: "t" }), /seconds/);
  assert.throws(() => new Stockade({ url: [] }), /at least one URL/);
  assert.throws(() => new Stockade({ url: "http://ann:secret@localhost" }), /^(?!.*secret).*without user/);
  assert.throws(() => new Stockade({ url, key: "secret\n" }), /^(?!.*secret).*ASCII/);
  assert.throws(() => new Stockade({ url, attemptTimeoutMillis: Infinity }), RangeError);
  assert.throws(() => new Stockade({ url, retryForMillis: NaN }), RangeError);
  assert.equal(await shop.held(), 0);
});
