import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { api, buy, confirm, createSale, open, press, shows, showsTotals } from "./kit.js";
import { dialogOf, fill, goTo, outcome, stateOf } from "./kit/console.js";

describe("a live sale", { concurrency: 3 }, () => {
  it("follows purchases in its counts, chart and events, without taking the focus", async (test) => {
    const sale = await createSale();
    const page = await open(test, `#/sales/${sale}`);
    await showsTotals(page, "100", "0", "0");
    await page.getByRole("button", { name: "Restock shoe" }).focus();
    await confirm(await buy(sale, "ann", 30));
    await buy(sale, "bob", 20);

    await showsTotals(page, "50", "20", "30");
    await shows(page.locator("td.number:visible"), ["50", "20", "30", "100", "–"]);
    await shows(page.locator(".events .badge"), ["Held", "Confirmed", "Held", "Created"]);
    await page.getByRole("img", { name: /at most [1-9]/ }).waitFor();
    assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Restock shoe");
  });

  it("holds its events still under the keyboard, follows an exact name, and keeps its chart", async (test) => {
    const sale = await createSale();
    await buy(sale, " ann ");
    const page = await open(test, `#/sales/${sale}`);
    await page.getByRole("link", { name: "ann" }).focus();
    await confirm(await buy(sale, "bob", 99));
    await shows(page.locator(".title .badge"), ["Open", "All held"]);
    await page.getByRole("img", { name: /at most [1-9]/ }).waitFor();
    await shows(page.locator(".events .badge"), ["Held", "Created"]);

    await page.keyboard.press("Enter");
    await page.getByText("1 purchase, oldest first").waitFor();
    await page.getByRole("link", { name: "Live" }).click();
    await shows(page.locator(".events .badge"), ["Confirmed", "Held", "Held", "Created"]);
    await page.getByRole("img", { name: /at most [1-9]/ }).waitFor();
  });

  it("goes on with its events under a pointer that a dialog has left there", async (test) => {
    const sale = await createSale();
    await buy(sale, "ann");
    const page = await open(test, `#/sales/${sale}`);
    const { x, y } = await page.getByRole("link", { name: "ann" }).boundingBox();
    await press(page, "Edit rules");
    await page.mouse.move(x + 5, y + 5);
    await fill(page, { "Limit per buyer": "5" });
    await page.keyboard.press("Enter");
    await outcome(page, "Saved.");
    await buy(sale, "bob");
    await shows(page.locator(".events .badge"), ["Held", "Rules", "Held", "Created"]);

    await page.getByRole("link", { name: "bob" }).hover();
    await page.getByText("Holding still").waitFor();
    await buy(sale, "cy");
    await page.getByRole("link", { name: "cy" }).waitFor();
  });

  it("shows a presale, asks before a time in the past, and closes by the service's clock", async (test) => {
    const sale = await createSale({ presaleOpensAt: "2020-01-01T00:00:00Z", opensAt: "2099-01-01T00:00:00Z" });
    const page = await open(test, `#/?find=${sale}`);
    await page.addInitScript(
      () =>
        (Date.now = (
          (now) => () =>
            now() + 3_600_000
        )(Date.now)),
    );
    await page.reload();
    await shows(page.locator("td.state").first(), ["Presale"]);
    await goTo(page, `#/sales/${sale}`);
    await shows(stateOf(page), ["Presale"]);

    await press(page, "Edit rules");
    for (const [label, effect] of [
      ["Closes", "closes"],
      ["Opens", "opens"],
    ]) {
      await fill(page, { Closes: "", [label]: "2021-01-01T10:00" });
      await press(page, "Save");
      await page
        .getByText(`“${label}” is Jan 1, 2021, 10:00:00, which has passed. The sale then ${effect} at once.`)
        .waitFor();
      await page.keyboard.press("Enter");
      await page.getByText("Use a time in the past?").waitFor({ state: "hidden" });
    }
    assert.equal((await api("GET", sale)).seq, 1);
    await press(page, "Save");
    await press(page, "Use it");
    await outcome(page, "Saved. The sale is open.");

    await press(page, "Close");
    await press(dialogOf(page), "Close sale");
    await outcome(page, "Closed.");
    await shows(stateOf(page), ["Closed"]);
    await shows(page.locator(".sale-heading button:visible"), ["Add queue", "Audit", "Export", "Delete", "Edit rules"]);

    await api("PATCH", sale, { paused: true });
    await page.getByText("Closed, and still paused").waitFor();
    await press(page, "Resume");
    await page.getByText("Closed, and still paused").waitFor({ state: "hidden" });
    const { state, paused } = await api("GET", sale);
    assert.deepEqual({ state, paused }, { state: "closed", paused: false });
  });

  it("reads 10,000 items once, then only those on screen and the end of the feed", async (test) => {
    const items = Array.from({ length: 10_000 }, (_, index) => ({ sku: `sku-${index}`, stock: 100 }));
    const sale = await createSale({ items });
    await Promise.all(Array.from({ length: 40 }, () => buy(sale, "ann", 1, "sku-9999")));
    const page = await open(test, "");
    await page.getByRole("heading", { name: "Sales" }).waitFor();
    const asked = [];
    page.on("request", (request) => asked.push(new URL(request.url())));
    await goTo(page, `#/sales/${sale}`);

    await page.getByText("1–20 of 10,000").waitFor();
    await press(page, "Next");
    await shows(page.locator("td.name > bdi").first(), ["sku-20"]);
    await buy(sale, "bob", 2, "sku-9999");
    await page.getByLabel("Find an item").fill("SKU-9999");
    await shows(page.locator("td.number:visible"), ["58", "42", "0", "100", "–"]);
    await page.getByRole("link", { name: "bob" }).waitFor();

    const queriesTo = (path) => asked.filter((url) => url.pathname === path).map((url) => url.searchParams);
    const [first, ...later] = queriesTo(`/v1/sales/${sale}`).map((query) => query.getAll("sku").length);
    assert.equal(first, 0);
    assert.ok(later.length > 0 && later.every((skus) => skus >= 1 && skus <= 20), String(later));
    const feed = queriesTo(`/v1/sales/${sale}/events`);
    assert.ok(feed.length > 0 && feed.every((query) => query.get("after") >= 33 && query.get("limit") <= 8));
  });

  it("keeps polling a page of the longest SKUs", async (test) => {
    const items = Array.from({ length: 20 }, (_, index) => ({ sku: `${index}&+${"靴".repeat(251)}`, stock: 1 }));
    const sale = await createSale({ items });
    const page = await open(test, `#/sales/${sale}`);
    await showsTotals(page, "20", "0", "0");
    await buy(sale, "ann", 1, items[19].sku);
    await shows(page.locator("tbody tr:last-child .badge:visible"), ["All held"]);
  });

  it("pauses, resumes, reschedules and audits, and says which rule changed", async (test) => {
    const sale = await createSale();
    const page = await open(test, `#/sales/${sale}`);
    const state = stateOf(page);
    await press(page, "Pause");
    await shows(state, ["Paused"]);
    await press(page, "Resume");
    await shows(state, ["Open"]);

    await press(page, "Edit rules");
    await api("PATCH", sale, { limitPerBuyer: 4 });
    await fill(page, { Opens: "2099-06-01T08:00" });
    await press(page, "Save");
    await shows(state, ["Scheduled"]);
    const { opensAt, limitPerBuyer } = await api("GET", sale);
    assert.deepEqual([opensAt, limitPerBuyer], ["2099-06-01T00:00:00.000Z", 4]);

    const changes = ["Opens Jun 1, 2099, 08:00", "4 per buyer", "Resumed", "Paused", "The sale, with 1 item"];
    await shows(
      page.locator(".events .details"),
      changes.map((change) => `${change} · by admin`),
    );

    await press(page, "Audit");
    await page.getByText("Consistent: the live counts match a recount of 5 events.").waitFor();

    // A page that is opened later looks back for the rules that a change replaced.
    await api("PATCH", sale, { opensAt: null });
    for (let buyer = 0; buyer < 10; buyer++) await buy(sale, `buyer-${buyer}`);
    await api("PATCH", sale, { holdSeconds: 60, items: [{ sku: "shoe", limitPerBuyer: 2 }] });
    await page.reload();
    await shows(page.locator(".events .details").first(), ["Holds last 1 min, shoe: 2 per buyer · by admin"]);
  });
});
