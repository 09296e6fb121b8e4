import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { api, buy, confirm, createSale, downloaded, downloads, eventually, open, press, shows } from "./kit.js";
import { alerts, dialogOf, fill, goTo, openBehindProxy, outcome, statusesOf } from "./kit/console.js";

describe("purchases", { concurrency: true }, () => {
  it("finds a buyer's, cancels one, refunds part of another, and shows a fresh row after a conflict", async (test) => {
    const sale = await createSale();
    await buy(sale, "ann", 2);
    const bobs = await buy(sale, "bob", 10);
    await confirm(await buy(sale, "ann", 3));
    const page = await open(test, `#/sales/${sale}/purchases`);
    async function find(text, statuses) {
      await page.getByLabel("Buyer, reference").fill(text);
      await page.keyboard.press("Enter");
      await shows(statusesOf(page), statuses);
    }
    await find("ANN ", ["Held", "Confirmed"]);
    assert.match(await page.getByText("Held until").innerText(), /^Held until \w+ \d+, \d{4}, \d\d:\d\d$/);
    await press(page, "Cancel");
    await press(page, "Cancel purchase");
    await shows(statusesOf(page), ["Cancelled", "Confirmed"]);

    await press(page, "Refund");
    await page.getByLabel("Are written off").check();
    await press(dialogOf(page), "Refund");
    await alerts(page, "Say how many units to refund.");
    await fill(page, { "Units of shoe": "1" });
    await press(dialogOf(page), "Refund");
    await page.getByText("1 refunded, 0 back on sale").waitFor();
    assert.deepEqual((await api("GET", sale)).totals, { items: 1, stock: 99, available: 87, held: 10, sold: 2 });

    await find("bob", ["Held"]);
    await press(page, "Cancel");
    await confirm(bobs);
    await press(page, "Cancel purchase");
    await outcome(page, "Not done. The purchase has been paid for meanwhile.");
    await shows(statusesOf(page), ["Confirmed"]);
  });

  it("searches all sales for any text, past empty pages", async (test) => {
    const [older, newer] = [await createSale(), await createSale()];
    const order = { items: [{ sku: "shoe" }], buyer: "Zoë@Example.com" };
    await api("POST", `${older}/purchases`, { ...order, reference: "-ref-7", identities: ["card:fp_8d2"] });
    const { id } = await api("POST", `${newer}/purchases`, { ...order, reference: ".." });
    const { page, proxy } = await openBehindProxy(test, "");
    async function finds(text, sales) {
      await fill(page, { "Search all sales": text });
      await page.keyboard.press("Enter");
      await page.getByRole("heading", { name: `“${text}”` }).waitFor();
      await page.getByText(sales.length > 0 ? "newest sale first" : "Nothing found.").waitFor();
      assert.deepEqual(await page.locator("tbody a").allInnerTexts(), sales, text);
    }
    await finds("zoë@example.COM", [newer, older]);
    await finds("card:FP_8d2", [older]);
    await finds(id, [newer]);
    await finds("'-ref-7", [older]);
    await finds(`'${id}`, [newer]);
    await finds("..", [newer]);
    await finds(".", []);
    await finds("a/b?c#d%&limit=x", []);

    // The service answers so when a stretch of a large sale has no match.
    const { next } = await api("GET", `../purchases?q=${encodeURIComponent(order.buyer)}&limit=1`);
    proxy.answer(/GET \/v1\/purchases\?(?!.*cursor)/, { purchases: [], next });
    await finds(order.buyer, [older]);
  });

  it("hints at an identity's prefix, and exports what the form shows even before Find", async (test) => {
    const sale = await createSale();
    const identities = ["email:ann@example.com"];
    await api("POST", `${sale}/purchases`, { buyer: "u-17", identities, items: [{ sku: "shoe" }] });
    await confirm(await buy(sale, "bob"));
    const page = await open(test, `#/sales/${sale}/purchases?q=ann@example.com`);
    await page.getByText("An identity needs the prefix").waitFor();
    await page.getByRole("link", { name: "Search for email:ann@example.com" }).click();
    await shows(statusesOf(page), ["Held"]);

    await page.getByLabel("Buyer, reference").fill("");
    await page.getByLabel("Status").selectOption("Confirmed");
    await press(page, "Export these");
    const [, ...rows] = (await downloaded(`${sale}-purchases-confirmed.csv`)).trimEnd().split("\r\n");
    assert.deepEqual(
      rows.map((row) => row.split(",")[2]),
      ['"bob"'],
    );
    await shows(statusesOf(page), ["Confirmed"]);
  });

  it("shows a match while the search goes on", async (test) => {
    const sale = await createSale();
    await Promise.all([buy(sale, "ann"), buy(sale, "ann")]);
    const { page, proxy } = await openBehindProxy(test, "");
    proxy.answer(/purchases\?(?!.*cursor)/, await api("GET", `${sale}/purchases?q=ann&limit=1`));
    const rest = proxy.delay(/purchases\?.*cursor/);
    await goTo(page, `#/sales/${sale}/purchases?q=ann`);
    await shows(statusesOf(page), ["Held"]);
    await page.getByText("Searching…").waitFor();
    rest.end();
    await page.getByText("2 purchases, oldest first").waitFor();
  });

  it("shows more on request, and exports what was found, whole or not at all", async (test) => {
    const sale = await createSale();
    await Promise.all(Array.from({ length: 30 }, () => buy(sale, "ann@shop")));
    await buy(sale, "bob");
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}/purchases?q=ann@shop&status=held`);
    await page.getByText("The first 25 purchases").waitFor();
    await press(page, "Show more");
    await page.getByText("30 purchases, oldest first").waitFor();

    const cut = proxy.cut(/purchases/);
    await press(page, "Export");
    await page.getByText("The export broke off, so no file was saved.").waitFor();
    await press(dialogOf(page), "Close");
    cut.end();

    await press(page, "Export these");
    await eventually(async () => {
      assert.equal((await downloaded(`${sale}-purchases-held-ann-shop.csv`)).trimEnd().split("\r\n").length, 31);
    });
    assert.deepEqual(await downloads(`${sale}-`), [`${sale}-purchases-held-ann-shop.csv`]);
  });
});
