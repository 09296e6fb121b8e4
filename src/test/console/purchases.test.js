import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";
import { api, buy, confirm, createSale, loseNextAnswer, open, press, shows } from "./kit.js";

describe("purchases", { concurrency: 2 }, () => {
  it("finds a buyer's, cancels one, and refunds part of another once", async (test) => {
    const sale = await createSale();
    await buy(sale, "ann", 2);
    await buy(sale, "bob", 10);
    await confirm(await buy(sale, "ann", 3));
    const page = await open(test, `#/sales/${sale}/purchases`);
    const statuses = page.locator("tbody .badge");
    await page.getByLabel("Exact text").fill("ann ");
    await page.keyboard.press("Enter");
    await shows(statuses, ["Held", "Confirmed"]);

    await press(page, "Cancel");
    await press(page, "Cancel purchase");
    await shows(statuses, ["Cancelled", "Confirmed"]);

    const dialog = page.getByRole("dialog");
    await loseNextAnswer(page, "**/refund");
    await press(page, "Refund");
    await page.getByLabel("Units of shoe").fill("1");
    await page.getByLabel("Are written off").check();
    await press(dialog, "Refund");
    await dialog.getByRole("alert").waitFor();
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

    const started = page.waitForEvent("download");
    await press(page, "Export these");
    const download = await started;
    assert.equal(download.suggestedFilename(), `${sale}-purchases.csv`);
    assert.equal((await readFile(await download.path(), "utf8")).trimEnd().split("\r\n").length, 31);
  });

  it("saves no file when the export breaks off", async (test) => {
    const page = await open(test, `#/sales/${await createSale()}`);
    const downloads = [];
    page.on("download", (download) => downloads.push(download));
    // The body ends in an error after its first bytes, as it does when the connection is cut.
    await page.evaluate(() => {
      const realFetch = window.fetch;
      const cut = { start: (body) => body.enqueue(new Uint8Array(10)), pull: (body) => body.error(new TypeError()) };
      window.fetch = (path, options) =>
        options.headers.Accept === "text/csv" ? new Response(new ReadableStream(cut)) : realFetch(path, options);
    });
    await press(page, "Export");
    await page.getByText("The export broke off, so no file was saved.").waitFor();
    assert.deepEqual(downloads, []);
  });
});
