import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { api, buy, confirm, createSale, downloaded, faultyProxy, open, press, shows } from "./kit.js";

describe("purchases", { concurrency: 2 }, () => {
  it("finds a buyer's, cancels one, and refunds part of another once", async (test) => {
    const sale = await createSale();
    await buy(sale, "ann", 2);
    await buy(sale, "bob", 10);
    await confirm(await buy(sale, "ann", 3));
    const proxy = await faultyProxy(test);
    const page = await open(test, `#/sales/${sale}/purchases`, { url: proxy.url });
    const statuses = page.locator("tbody .badge");
    await page.getByLabel("Exact text").pressSequentially("ann ");
    await page.keyboard.press("Enter");
    await shows(statuses, ["Held", "Confirmed"]);

    await press(page, "Cancel");
    await press(page, "Cancel purchase");
    await shows(statuses, ["Cancelled", "Confirmed"]);

    const dialog = page.getByRole("dialog");
    const loss = proxy.lose(/refund/);
    await press(page, "Refund");
    await page.getByLabel("Units of shoe").clear();
    await page.getByLabel("Units of shoe").fill("1");
    await page.getByLabel("Are written off").check();
    await press(dialog, "Refund");
    await dialog.getByRole("alert").waitFor();
    loss.end();
    await press(dialog, "Refund");
    await page.getByText("(1 refunded)").waitFor();
    assert.deepEqual((await api("GET", sale)).totals, { items: 1, stock: 99, available: 87, held: 10, sold: 2 });
  });

  it("shows more on request, and exports what was found", async (test) => {
    const sale = await createSale();
    await Promise.all(Array.from({ length: 30 }, () => buy(sale, "ann")));
    await buy(sale, "bob");
    const page = await open(test, `#/sales/${sale}/purchases?by=buyer&text=ann`);
    await page.getByText("The first 25 purchases").waitFor();
    await press(page, "Show more");
    await page.getByText("30 purchases, oldest first").waitFor();

    await press(page, "Export these");
    assert.equal((await downloaded(`${sale}-purchases.csv`)).trimEnd().split("\r\n").length, 31);
  });

  it("saves no file when the export breaks off", async (test) => {
    const proxy = await faultyProxy(test);
    const page = await open(test, `#/sales/${await createSale()}`, { url: proxy.url });
    const downloads = [];
    page.on("download", (download) => downloads.push(download));
    proxy.cut(/purchases/);
    await press(page, "Export");
    await page.getByText("The export broke off, so no file was saved.").waitFor();
    assert.deepEqual(downloads, []);
  });
});
