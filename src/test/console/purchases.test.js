import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  api,
  buy,
  confirm,
  createSale,
  downloaded,
  downloads,
  eventually,
  open,
  press,
  shows,
  SUPPORT_KEY,
} from "./kit.js";
import { alerts, dialogOf, fill, goTo, openBehindProxy, outcome, statusesOf } from "./kit/console.js";

describe("purchases", { concurrency: 4 }, () => {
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

  it("exchanges a paid cart, for support only without more units, and filters by item", async (test) => {
    const items = [
      { sku: "shoe", stock: 5 },
      { sku: "boot", stock: 2, name: "Winter boot" },
      { sku: "clog", stock: 0 },
    ];
    const sale = await createSale({ items, holdSeconds: 0 });
    await buy(sale, "ann", 2);
    await buy(sale, "bob");
    const page = await open(test, `#/sales/${sale}/purchases?q=ann`, { key: SUPPORT_KEY });
    await shows(page.locator("td.actions button"), ["Exchange", "Refund", "History"]);
    await press(page, "Exchange");
    const dialog = dialogOf(page);
    async function exchange(label, units) {
      await dialog.getByLabel("Item").selectOption({ label });
      await fill(dialog, { Units: units });
      await press(dialog, "Exchange");
    }
    await exchange("shoe · 2 left", "3");
    await alerts(page, "Only an admin key can add units.");
    await exchange("clog · 0 left", "2");
    await alerts(page, "Not done. Too few are left of “clog”.");
    await exchange("Winter boot (boot) · 2 left", "2");
    await outcome(page, "Exchanged. It has 2 × Winter boot.");
    await press(page, "History");
    await page.getByText("2 × shoe → 2 × Winter boot · by ann").waitFor();
    await press(dialog, "Close");

    await page.getByLabel("Buyer, reference").fill("");
    await page.getByLabel("Item").selectOption("shoe");
    await press(page, "Find");
    await shows(page.locator("td.name > bdi"), ["bob"]);
  });

  it("erases one purchase, and all that a search finds beyond its first page", async (test) => {
    const buyer = "erased@example.com";
    const [one, other] = [await createSale({ holdSeconds: 0 }), await createSale()];
    await Promise.all(Array.from({ length: 30 }, () => buy(one, buyer)));
    await Promise.all([buy(one, "kept"), buy(other, buyer), buy(other, buyer).then(confirm)]);
    const page = await open(test, `#/search?q=${buyer}`);
    await page.getByText("The first 25 purchases").waitFor();
    await press(page.locator("tbody tr", { hasText: "Confirmed" }).first(), "Erase");
    await page.getByText("Erasure cannot reach backups").waitFor();
    await press(page, "Erase for good");
    await shows(page.locator("td.name em"), ["Erased"]);

    await press(page, "Erase these");
    await page.getByText(`31 purchases of ${buyer}, in ${other}, ${one}.`).waitFor();
    await press(page, "Erase for good");
    await outcome(page, "Erased 30 purchases. Not erased, because waiting or held: 1.");
    await shows(page.locator("td.name > bdi"), [buyer]);
    const { purchases } = await api("GET", `${one}/purchases`);
    assert.deepEqual(purchases.map((purchase) => purchase.buyer).filter(Boolean), ["kept"]);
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
