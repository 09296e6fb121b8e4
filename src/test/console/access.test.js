import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  ADMIN_KEY,
  HOSTILE,
  SHOP_KEY,
  api,
  buy,
  confirm,
  createSale,
  downloaded,
  open,
  press,
  shows,
  startService,
} from "./kit.js";

describe("access", { concurrency: true }, () => {
  it("asks until it has an admin key, keeps it over a reload, and forgets it", async (test) => {
    const sale = await createSale();
    const page = await open(test, "", { key: null });
    for (const wrong of ["wrong", SHOP_KEY]) {
      await page.getByLabel("Admin key").fill(wrong);
      await page.keyboard.press("Enter");
      await page.getByRole("dialog").getByRole("alert").waitFor();
    }
    await page.getByLabel("Admin key").fill(ADMIN_KEY);
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: sale, exact: true }).waitFor();

    await page.reload();
    await page.getByRole("link", { name: sale, exact: true }).waitFor();
    await press(page, "Sign out");
    await page.getByLabel("Admin key").waitFor();
    assert.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0);
  });

  it("reads and writes without a key where the service has none", async (test) => {
    const keyless = await startService("--demo");
    test.after(() => keyless.stop());
    const page = await open(test, "", { key: null, url: keyless.url });
    await page.getByRole("link", { name: "demo" }).click();
    await press(page, "Pause");
    await shows(page.locator(".title .badge:visible"), ["Paused"]);
  });

  it("is served under a policy that allows only its own files", async (test) => {
    const page = await open(test, "");
    const policy = (await page.reload()).headers()["content-security-policy"];
    assert.match(policy, /default-src 'none'/);
    assert.match(policy, /frame-ancestors 'none'/);
    assert.match(policy, /require-trusted-types-for 'script'/);
    assert.doesNotMatch(policy, /unsafe|\*|data:|https?:/);
  });

  it("shows a hostile SKU, buyer and reason as text everywhere", async (test) => {
    const sale = await createSale({ items: [{ sku: HOSTILE, stock: 5 }] });
    await confirm(await buy(sale, HOSTILE, 2, HOSTILE));
    await api("POST", `${sale}/stock-changes`, { items: [{ sku: HOSTILE, delta: 1 }], reason: HOSTILE });
    const page = await open(test, `#/sales/${sale}`);
    const hasNoImage = async () => assert.equal(await page.locator("img:not(.brand img)").count(), 0);

    await shows(page.locator("td.name bdi"), [HOSTILE]);
    await shows(page.locator(".events .details").first(), [`+1 ${HOSTILE} · ${HOSTILE}`]);
    await press(page, `Restock ${HOSTILE}`);
    await shows(page.locator("dialog h2"), [`Restock ${HOSTILE}`]);
    await hasNoImage();
    await page.keyboard.press("Escape");

    await page.getByRole("link", { name: HOSTILE }).first().click();
    await press(page, "Refund");
    assert.equal(await page.getByLabel("Exact text").inputValue(), HOSTILE);
    assert.equal(await page.getByLabel(`Units of ${HOSTILE}`).inputValue(), "2");
    await hasNoImage();
    await press(page, "Back");

    await press(page, "Export");
    assert.ok((await downloaded(`${sale}-purchases.csv`)).includes(HOSTILE));
  });
});
