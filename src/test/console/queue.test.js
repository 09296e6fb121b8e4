import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { api, buy, createSale, open, press, shows } from "./kit.js";
import { alerts, dialogOf, fill, goTo, outcome, statusesOf } from "./kit/console.js";

const join = (sale, buyer, quantity = 1) =>
  api("POST", `${sale}/purchases`, { buyer, wait: true, items: [{ sku: "shoe", quantity }] });
const figuresOf = (page) => page.locator(".queue .value");

describe("a queue", { concurrency: true }, () => {
  it("is created with its sale, and shows who waits, the demand, the draw and the pace", async (test) => {
    const page = await open(test, "#/new");
    await fill(page, { "Sale id": "drawn", SKU: "shoe", Stock: "2", Opens: "2099-01-01T10:00" });
    await page.getByLabel("Give out turns from a queue").check();
    await fill(page, { "Turn, in seconds": "90", Title: "Spring", "Checkout address": "https://shop.example/pay" });
    await press(page, "Create sale");
    await page.getByText("Turns last 1 min 30 s · Titled “Spring”").waitFor();
    for (const buyer of ["a", "b", "c", "d", "e"]) await join("drawn", buyer);
    await shows(figuresOf(page), ["5", "0"]);
    await shows(page.locator("td.wanted > *"), ["5", "2.5 × what is left"]);
    const { commitment, checkoutUrl } = (await api("GET", "drawn")).queue;
    assert.equal(checkoutUrl, "https://shop.example/pay");
    await shows(page.locator(".proof .id"), [commitment, "secret until the draw"]);

    await api("PATCH", "drawn", { opensAt: null });
    await shows(figuresOf(page), ["3", "2"]);
    await shows(page.locator(".proof .id"), [commitment, (await api("GET", "drawn")).queue.seed]);
    await shows(page.locator(".events li:nth-child(-n + 5) .badge"), ["Turn", "Turn", "Draw", "Rules", "Waiting"]);
    const columnsOf = (details) => new Set(details.map((each) => each.offsetLeft)).size;
    assert.equal(await page.locator(".events .details").evaluateAll(columnsOf), 1);

    await goTo(page, "#/sales/drawn/purchases");
    await page.getByLabel("Status").selectOption("Waiting");
    await press(page, "Find");
    await shows(statusesOf(page), ["Waiting", "Waiting", "Waiting"]);
    await press(page.locator("tbody tr").first(), "History");
    await page.getByText(/It waits behind \d purchases?\. 2 units left\./).waitFor();
    await goTo(page, "#/?find=drawn");
    await shows(page.locator("td[data-label=Waiting]"), ["3"]);
  });

  it("is added to a sold-out sale, changed, and removed once nobody waits", async (test) => {
    const sale = await createSale({ holdSeconds: 0 });
    await buy(sale, "ann", 100);
    const page = await open(test, `#/sales/${sale}`);
    await press(page, "Start a waiting list");
    await press(dialogOf(page), "Add queue");
    await page.locator(".events").getByText("Queue added").waitFor();
    const { id, token } = await join(sale, "bob", 2);
    await shows(page.locator("td.wanted > *"), ["2", "none left"]);

    await press(page, "Queue settings");
    await fill(page, { "Most units held at once": "50" });
    await press(page, "Save");
    await shows(page.locator(".events .details").first(), ["At most 50 held at once · by admin"]);

    await press(page, "Remove the queue");
    await press(page, "Remove queue");
    await alerts(page, /^Not done\. .*wait/);
    await api("POST", `${sale}/purchases/${id}/cancel`, { token });
    await press(page, "Remove queue");
    await outcome(page, "The queue is removed.");
    await shows(page.locator(".events li:nth-child(-n + 2) .details"), [
      "Queue removed · by admin",
      "bob · 2 × shoe, by the shop · by admin",
    ]);
    await page.locator(".queue").waitFor({ state: "hidden" });
  });
});
