import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { api, buy, createSale, open, press, shows, showsTotals, typeFields } from "./kit.js";
import { GERMAN, alerts, dialogOf, fill, goTo, openBehindProxy, outcome } from "./kit/console.js";

const definitionsOf = ({ items }) => items.map(({ sku, stock, limitPerBuyer }) => [sku, stock, limitPerBuyer]).sort();

describe("creating a sale", { concurrency: true }, () => {
  it("takes typed items and times in the browser's zone, never by Enter, and once if the answer is lost", async (test) => {
    const { page, proxy } = await openBehindProxy(test, "#/new");
    await fill(page, { "Sale id": "typed", SKU: "shoe", Stock: "100" });
    await page.keyboard.press("Enter");
    await fill(page, { "Item limit per buyer": "2" });
    await press(page, "Add another item");
    await typeFields(page, "007", "5");
    await fill(page, { Opens: "2099-01-01T10:00", "Hold, in seconds": "0" });
    assert.deepEqual(
      proxy.requests.filter(({ line }) => line.startsWith("PUT")),
      [],
    );
    const loss = proxy.lose(/PUT/);
    await press(page, "Create sale");
    await alerts(page, "This may have been done.");
    loss.end();
    await press(page, "Send again");

    await showsTotals(page, "105", "0", "0");
    assert.match(await page.getByRole("timer").innerText(), /^Opens in \d+ d/);
    const sale = await api("GET", "typed");
    assert.deepEqual(definitionsOf(sale), [
      ["007", 5, null],
      ["shoe", 100, 2],
    ]);
    assert.deepEqual([sale.opensAt, sale.holdSeconds], ["2099-01-01T02:00:00.000Z", 0]);
  });

  it("keeps what was typed while one looks elsewhere, until the sale exists or the form is cleared", async (test) => {
    const page = await open(test, "#/new");
    const skus = () => page.getByLabel("SKU", { exact: true }).evaluateAll((all) => all.map(({ value }) => value));
    async function comeBack() {
      await page.getByRole("link", { name: "Sales", exact: true }).click();
      await page.getByRole("link", { name: "New sale" }).click();
      await page.getByRole("heading", { name: "New sale" }).waitFor();
    }
    await fill(page, { "Sale id": "kept", SKU: "shoe", Stock: "3" });
    await press(page, "Add another item");
    await typeFields(page, "hat", "4");
    await comeBack();
    assert.deepEqual(await skus(), ["shoe", "hat"]);
    await press(page, "Create sale");
    await showsTotals(page, "7", "0", "0");
    await comeBack();
    assert.deepEqual(await skus(), [""]);
    await fill(page, { SKU: "cap" });
    await press(page, "Clear the form");
    assert.deepEqual(await skus(), [""]);
  });

  it("guesses no number and no time, in German", async (test) => {
    const page = await open(test, "#/new", GERMAN);
    async function refuses(values, message) {
      await fill(page, values);
      await press(page, "Create sale");
      await alerts(page, message);
    }
    await refuses({ "Sale id": "berlin", SKU: "Schuh", Stock: "1.000" }, "Stock: “1.000” could mean 1 or 1000.");
    await refuses({ Stock: "1,500" }, "“1,500” could mean 1.5 or 1500.");
    await refuses({ Stock: "1e3" }, "“1e3” is not a whole number.");
    await refuses({ Stock: "1000", Opens: "2099-03-29T02:30" }, "Opens: the clocks in Europe/Berlin skip that time.");
    await refuses({ Opens: "2099-10-25T02:30" }, "show that time twice.");
    await page.getByLabel("Opens: which of the two").selectOption({ label: "02:30:00 MEZ" });
    await refuses({ Closes: "2099-01-01T00:00" }, "“Closes” must be after “Opens”");
    await refuses(
      { Closes: "2099-10-26T00:00", SKU: "Sch\tuh" },
      "Item 1: its SKU must not contain control characters.",
    );
    await fill(page, { SKU: "Schuh" });
    await press(page, "Create sale");

    await showsTotals(page, "1.000", "0", "0");
    await page.getByText("Opens 25.10.2099, 02:30").waitFor();
    assert.equal((await api("GET", "berlin")).opensAt, "2099-10-25T01:30:00.000Z");

    // What the form itself has filled in reads back as it was.
    await press(page, "Edit rules");
    await fill(page, { "Limit per buyer": "2000" });
    await press(page, "Save");
    await shows(page.locator(".events .details").first(), ["2.000 per buyer · by admin"]);
  });

  it("says that a sale exists, and deletes one within the API's guards", async (test) => {
    const taken = await createSale();
    const page = await open(test, "#/new");
    await fill(page, { "Sale id": taken, SKU: "hat", Stock: "100" });
    await press(page, "Create sale");
    await alerts(page, "A sale with this id exists already. Choose another id.");
    assert.equal(await page.getByLabel("SKU", { exact: true }).inputValue(), "hat");
    await fill(page, { SKU: "shoe" });
    await press(page, "Create sale");
    await alerts(page, "exists already, made from the same definition");

    await buy(taken, "ann");
    await goTo(page, `#/sales/${taken}`);
    await press(page, "Delete");
    await dialogOf(page).getByRole("textbox").fill("another");
    await press(page, "Delete sale");
    await alerts(page, "That is not this sale's id.");
    await dialogOf(page).getByRole("textbox").fill(taken);
    await press(page, "Delete sale");
    await alerts(page, /^Not done\. The sale has purchases and is not closed\.$/);

    await api("DELETE", `${taken}?force=true`);
    await api("PUT", taken, { items: [{ sku: "cap", stock: 1 }] });
    await press(page, "Delete sale");
    await alerts(page, "deleted and created again meanwhile");
    await press(page, "Back");
    await showsTotals(page, "1", "0", "0");
    await press(page, "Delete");
    await dialogOf(page).getByRole("textbox").fill(taken);
    await press(page, "Delete sale");
    await outcome(page, "Deleted.");
    await assert.rejects(api("GET", taken), /sale-not-found/);
  });

  it("makes items that use others, a presale and a limit for good, and shows a changed cart", async (test) => {
    const page = await open(test, "#/new");
    await fill(page, { "Sale id": "venue", SKU: "floor", Stock: "10" });
    await press(page, "Add another item");
    await typeFields(page, "pair", "50");
    await press(page.locator(".item").last(), "Uses another item");
    await typeFields(page, "floor", "2");
    await fill(page, { Opens: "2099-01-01T10:00", "Presale starts": "2020-01-01T10:00", "Limit per buyer": "4" });
    await page.getByLabel("Refunded units count towards limits").check();
    await press(page, "Create sale");
    await press(page, "Use it");
    await page.getByText("4 per buyer · Refunds count towards limits").waitFor();
    await page.getByText("Uses 2 × floor").waitFor();

    await press(page, "Add item");
    await typeFields(page, "PAIR", "7");
    await press(page, "Uses another item");
    await typeFields(page, "floor");
    await press(dialogOf(page), "Add item");
    await outcome(page, /The item is added\..*(pair.*PAIR|PAIR.*pair)/);

    const { id, token } = await api("POST", "venue/purchases", {
      buyer: "ann",
      presale: true,
      items: [{ sku: "PAIR" }],
    });
    await api("POST", `venue/purchases/${id}/change`, { token, items: [{ sku: "pair", quantity: 2 }] });
    await shows(page.locator("td.obtainable"), ["6", "3", "6"]);
    await shows(page.locator(".events li:nth-child(-n + 2) .details"), [
      "ann · 1 × PAIR → 2 × pair · by admin",
      "ann · 1 × PAIR, in the presale · by admin",
    ]);

    await api("PATCH", "venue", { queue: {} });
    await api("POST", "venue/purchases", { buyer: "bob", wait: true, items: [{ sku: "pair", quantity: 4 }] });
    await shows(page.locator("td.wanted small:visible"), ["0.8 × what is left", "limited by what it uses"]);
  });
});
