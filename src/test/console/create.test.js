import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { HOSTILE, api, createSale, open, press, shows, showsTotals, typeFields } from "./kit.js";

const csv = (text) => ({ name: "stock.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const definitionsOf = ({ items }) => items.map(({ sku, stock, limitPerBuyer }) => [sku, stock, limitPerBuyer]).sort();

describe("creating a sale", { concurrency: true }, () => {
  it("takes typed items, and times in the browser's zone", async (test) => {
    const page = await open(test, "#/new");
    await page.getByLabel("Sale id").fill("typed");
    await page.getByLabel("SKU").fill("shoe");
    await page.getByLabel("Stock", { exact: true }).fill("100");
    await page.getByLabel("Item limit per buyer").fill("2");
    await press(page, "Add another item");
    await typeFields(page, "007", "5");
    await page.getByLabel("Opens").fill("2099-01-01T10:00");
    await page.getByLabel("Hold, in seconds", { exact: true }).fill("0");
    await press(page, "Create sale");

    await showsTotals(page, "105", "0", "0");
    assert.match(await page.getByRole("timer").innerText(), /^Opens in \d+ d/);
    const sale = await api("GET", "typed");
    assert.deepEqual(definitionsOf(sale), [
      ["007", 5, null],
      ["shoe", 100, 2],
    ]);
    assert.deepEqual([sale.opensAt, sale.holdSeconds], ["2099-01-01T02:00:00.000Z", 0]);
  });

  it("names a file's bad row, previews the corrected file, and creates that", async (test) => {
    const page = await open(test, "#/new");
    await page.getByLabel("From a CSV file").check();
    await page.getByLabel("Stock file").setInputFiles(csv("sku;qty\n\nshoe;1.5\n"));
    await shows(page.getByRole("alert"), ['stock.csv: Row 3: stock "1.5" is not a whole number.']);

    await page.getByLabel("Stock file").setInputFiles(csv(`Spring\nSKU;Qty;${HOSTILE}\n007;1500;x\n${HOSTILE};2;y\n`));
    await page.getByText("2 items, 1,502 units in all").waitFor();
    await page.getByText(`Ignored columns: ${HOSTILE}`).waitFor();
    await shows(page.locator("td.name"), ["007", HOSTILE]);

    await page.getByLabel("Sale id").fill("from-file");
    await page.getByLabel("Limit per buyer", { exact: true }).fill("3");
    await press(page, "Create sale");
    await showsTotals(page, "1,502", "0", "0");
    assert.equal((await api("GET", "from-file")).limitPerBuyer, 3);
  });

  it("keeps the form when the id is taken", async (test) => {
    const taken = await createSale();
    const page = await open(test, "#/new");
    await page.getByLabel("Sale id").fill(taken);
    await page.getByLabel("SKU").fill("hat");
    await page.getByLabel("Stock", { exact: true }).fill("1");
    await press(page, "Create sale");
    assert.match(await page.getByRole("alert").innerText(), /exists/);
    assert.equal(await page.getByLabel("SKU").inputValue(), "hat");
  });
});
