// Reading while the service or its Redis is in trouble.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { KEY_FLAGS, api, buy, createSale, eventually, open, press, shows, showsTotals, startService } from "./kit.js";
import { alerts, dialogOf, fill, goTo, openBehindProxy, outcome, skusOf } from "./kit/console.js";
import { startSentinel } from "./kit/sentinel.js";

const recovers = (page) => page.locator("#trouble").waitFor({ state: "hidden" });

async function showsTroubleOnScreen(page) {
  await alerts(page, "The service did not answer.");
  const { y, height } = await page.locator("#trouble").boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `the message is at ${y}`);
}

describe("outages", { concurrency: true }, () => {
  it("gives up on a reading that hangs, shows its age, and follows a sale that was created again", async (test) => {
    const sale = await createSale();
    await buy(sale, "ann");
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}`);
    await showsTotals(page, "99", "1", "0");
    const hanging = proxy.hang(/GET \/v1/);
    await page.getByText(/Updated \d+ s ago/).waitFor();
    await alerts(page, /did not answer\. These figures are from \d\d:\d\d/);

    hanging.end();
    await api("DELETE", `${sale}?force=true`);
    await api("PUT", sale, { items: [{ sku: "hat", stock: 3 }] });
    await shows(skusOf(page), ["hat"]);
    await shows(page.locator(".events .badge"), ["Created"]);
    await recovers(page);
  });

  it("shows on every page, however far it is scrolled, that the service is down", async (test) => {
    const items = Array.from({ length: 20 }, (_, index) => ({ sku: `sku-${index}`, stock: 1 }));
    const sale = await createSale({ items });
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}`);
    await page.getByRole("button", { name: "Restock sku-19" }).scrollIntoViewIfNeeded();
    assert.ok((await page.evaluate(() => scrollY)) > 500);
    const outage = proxy.refuse(/\/v1/);
    await showsTroubleOnScreen(page);
    for (const [address, heading] of Object.entries({ "#/": "Sales", "#/new": "New sale", "#/search?q=x": "“x”" })) {
      await goTo(page, address);
      await page.getByRole("heading", { level: 1, name: heading }).waitFor();
      await page.locator("#trouble").waitFor();
    }
    await page.reload();
    await showsTroubleOnScreen(page);

    outage.end();
    await page.getByText("Nothing found.").waitFor();
    await recovers(page);
  });

  it("refunds once through a failover of Redis, and goes on", async (test) => {
    const redis = await startSentinel();
    const starting = startService(...KEY_FLAGS, "--redis", redis.url, "--request-timeout-millis", "3000");
    test.after(async () => {
      await starting.then((started) => started.stop()).finally(redis.stop);
    });
    const own = await starting;
    const surely = (...call) => eventually(() => own.api(...call, { "Idempotency-Key": "the-only-one" }));
    await surely("PUT", "drop", { items: [{ sku: "shoe", stock: 10 }], holdSeconds: 0 });
    await surely("POST", "drop/purchases", { buyer: "ann", items: [{ sku: "shoe", quantity: 5 }] });
    const { page, proxy } = await openBehindProxy(test, "#/sales/drop/purchases", { url: own.url });

    const loss = proxy.lose(/refund/);
    await press(page, "Refund");
    await fill(page, { "Units of shoe": "2" });
    await page.getByLabel("Go back on sale").check();
    await press(dialogOf(page), "Refund");
    await alerts(page, "This may have been done.");
    loss.end();
    await redis.killMaster();
    await press(page, "Send again");
    await page.locator("#trouble").waitFor();
    await recovers(page);
    await eventually(async () => {
      if (await dialogOf(page).getByRole("alert").isVisible()) await press(page, "Send again");
      assert.equal(await dialogOf(page).count(), 0);
    });

    await outcome(page, "Refunded 2 units. 2 of 5 units refunded in all.");
    await page.getByRole("link", { name: "Live" }).click();
    await showsTotals(page, "7", "0", "3");
    await shows(page.locator(".events .badge"), ["Refunded", "Confirmed", "Created"]);
  });

  it("works without a key where the service has none, and across its restart", async (test) => {
    const keyless = await startService("--demo");
    test.after(() => keyless.stop());
    const page = await open(test, "", { key: null, url: keyless.url });
    await page.getByRole("link", { name: "demo" }).click();
    await press(page, "Pause");
    await outcome(page, "Paused.");
    assert.equal(await page.getByRole("button", { name: "Sign out" }).count(), 0);

    await keyless.halt();
    await alerts(page, "These figures are from");
    await keyless.resume();
    await recovers(page);
    await press(page, "Resume");
    await outcome(page, "Resumed.");
  });
});
