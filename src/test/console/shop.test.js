import assert from "node:assert/strict";
import { test } from "node:test";
import { api, buy, createSale, press, service, SHOP_KEY, shows, startProcess, visit } from "./kit.js";

async function startShop(t, sale) {
  const env = {
    ...process.env,
    SHOP_STOCKADE_URL: service.url,
    SHOP_STOCKADE_KEY: SHOP_KEY,
    SHOP_WEBHOOK_SECRET: `whsec_${btoa("the secret of the example shop")}`,
    SHOP_SALE: sale,
  };
  const jar = "examples/shop/target/example-shop.jar";
  const shop = await startProcess("java", ["-XX:TieredStopAtLevel=1", "-jar", jar], /shop is at/, { env });
  t.after(() => shop.stop());
  return shop.log.join().match(/http:\/\/[\d.:]+/)[0];
}

test("a buyer goes from the example shop through the wait to a confirmed purchase", async (t) => {
  const sale = await createSale({ items: [{ sku: "shoe", stock: 1 }], limitPerBuyer: 1 });
  const shop = await startShop(t, sale);
  const rival = await buy(sale, "rival");
  await api("PATCH", sale, { queue: { turnSeconds: 60, title: "Spring drop", checkoutUrl: `${shop}/checkout` } });
  const purchase = async () => (await api("GET", `${sale}/purchases?buyer=Ann`)).purchases.at(-1);

  const page = await visit(t, shop, { origins: [service.url] });
  await page.getByLabel("Name").fill("Ann");
  await press(page, "Sign in");
  await press(page, "Join the queue");
  await page.getByText("Spring drop").waitFor();
  await page.getByText("Leave the queue").click();
  await press(page, "Yes, leave");
  await page.locator("main[data-scene=left]").waitFor();
  await page.goto(shop);
  await press(page, "Join the queue");
  await page.getByText("Spring drop").waitFor();
  const waitUrl = page.url();
  assert.ok(waitUrl.startsWith(`${service.url}/wait/`));
  assert.equal((await purchase()).status, "waiting");

  await api("POST", `${sale}/purchases/${rival.id}/cancel`, { token: rival.token });
  await page.getByRole("link", { name: /checkout/i }).click();
  await shows(page.getByRole("heading"), ["Checkout"]);

  const stranger = await fetch(`${shop}/sign-in`, { method: "POST", body: "name=Eve", redirect: "manual" });
  const peek = await fetch(page.url(), { headers: { Cookie: stranger.headers.get("Set-Cookie").split(";")[0] } });
  assert.match(await peek.text(), /no such order/);
  assert.equal((await fetch(`${shop}/webhook`, { method: "POST", body: "{}" })).status, 401);

  await press(page, "Pretend to pay");
  await shows(page.getByRole("heading"), ["Thank you"]);
  const paid = await purchase();
  assert.equal(paid.status, "confirmed");
  assert.match(paid.paymentReference, /^pay-/);

  await page.goto(waitUrl);
  await page.getByRole("link", { name: "Continue to the shop" }).click();
  await shows(page.getByRole("heading"), ["Thank you"]);
});

test("a buyer who gives up at the example shop's checkout can join again", async (t) => {
  const sale = await createSale({ items: [{ sku: "shoe", stock: 1 }], limitPerBuyer: 1 });
  const shop = await startShop(t, sale);
  await api("PATCH", sale, { queue: { turnSeconds: 60, checkoutUrl: `${shop}/checkout` } });

  const page = await visit(t, shop, { origins: [service.url] });
  await page.getByLabel("Name").fill("Ann");
  await press(page, "Sign in");
  await press(page, "Join the queue");
  await page.getByRole("link", { name: /checkout/i }).click();
  await press(page, "Give up");
  await press(page, "Join the queue");
  await page.getByRole("link", { name: /checkout/i }).waitFor();

  const { purchases } = await api("GET", `${sale}/purchases?buyer=Ann`);
  const statuses = purchases.map(({ status }) => status);
  assert.deepEqual(statuses, ["cancelled", "held"]);
});
