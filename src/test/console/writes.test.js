// Writes under a bad network, and beside a second operator.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { api, buy, confirm, createSale, eventually, press, shows, showsTotals } from "./kit.js";
import { alerts, dialogOf, fill, goTo, openBehindProxy, outcome, stateOf, statusesOf } from "./kit/console.js";

async function sold(units) {
  const sale = await createSale();
  const purchase = await confirm(await buy(sale, "ann", units));
  const path = `${sale}/purchases/${purchase.id}`;
  return {
    sale,
    refunded: async () => (await api("GET", path)).items[0].refunded,
    refundByColleague: (quantity) =>
      api(
        "POST",
        `${path}/refund`,
        { force: true, restock: true, items: [{ sku: "shoe", quantity }] },
        { "Idempotency-Key": crypto.randomUUID() },
      ),
  };
}

async function fillRefund(page, units) {
  await press(page.locator("tbody"), "Refund");
  await fill(page, { "Units of shoe": units });
  await page.getByLabel("Go back on sale").check();
}

describe("writes", { concurrency: 3 }, () => {
  it("gives up on one that hangs, says so after its dialog has closed, and sends it again once", async (test) => {
    const sale = await createSale();
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}`);
    const hanging = proxy.hang(/stock-changes/);
    await press(page, "Restock shoe");
    await fill(page, { "Units to add": "25" });
    await press(page, "Change stock");
    await page.getByRole("progressbar", { name: "Sending" }).waitFor();
    await page.keyboard.press("Escape");
    await goTo(page, "#/");
    await outcome(page, "Add 25 units of shoe");

    const doubt = await outcome(page, "The service did not answer. This may have been done.");
    hanging.end();
    await press(doubt, "Send again");
    await outcome(page, "Added 25 units.");
    assert.equal((await api("GET", sale)).totals.stock, 125);
  });

  it("refunds once when the answer is lost and the dialog is opened again, even after a reload", async (test) => {
    const { sale, refunded } = await sold(7);
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}/purchases`);
    const loss = proxy.lose(/refund/);
    await fillRefund(page, "2");
    await press(dialogOf(page), "Refund");
    await alerts(page, "This may have been done.");
    await press(page, "Back");
    await page.getByText("2 refunded, 2 back on sale").waitFor();

    // A gateway's error page says nothing about the first attempt.
    const gateway = proxy.fail(/refund/, 503);
    await press(page.locator("tbody"), "Refund");
    await dialogOf(page).getByText("Refund 2 × shoe to ann").waitFor();
    await press(dialogOf(page), "Send again");
    await gateway.met;
    await alerts(page, "This may have been done.");

    gateway.end();
    loss.end();
    await page.reload();
    await press(page.locator("tbody"), "Refund");
    await press(dialogOf(page), "Send again");
    await shows(page.locator(".outcome p"), ["Refunded 2 units. 2 of 7 units refunded in all."]);
    assert.equal(await refunded(), 2);

    await fillRefund(page, "2");
    await press(dialogOf(page), "Refund");
    await outcome(page, "Refunded 2 units. 4 of 7 units refunded in all.");
    assert.equal(await refunded(), 4);
  });

  it("says what really happened when a colleague refunds first, or while it is in doubt", async (test) => {
    const { sale, refunded, refundByColleague } = await sold(7);
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}/purchases`);
    await fillRefund(page, "1");
    await refundByColleague(1);
    await press(dialogOf(page), "Refund");
    await outcome(page, "Not done. Somebody else has refunded this purchase meanwhile: 1 of 7 units");
    await page.getByText("1 refunded, 1 back on sale").waitFor();

    async function refundsDuringDoubt(fault, mine, theirs) {
      await fillRefund(page, mine);
      await press(dialogOf(page), "Refund");
      await alerts(page, "This may have been done.");
      await refundByColleague(theirs);
      fault.end();
      await press(dialogOf(page), "Send again");
    }
    await refundsDuringDoubt(proxy.refuse(/refund/), "1", 1);
    await outcome(page, "Not done. Somebody else has refunded this purchase meanwhile: 2 of 7 units");
    await page.getByText("2 refunded, 2 back on sale").waitFor();
    await refundsDuringDoubt(proxy.lose(/refund/), "1", 1);
    await outcome(page, "Refunded 1 unit. Somebody else has refunded 1 more since. 4 of 7");
    await page.getByText("4 refunded, 4 back on sale").waitFor();
    assert.equal(await refunded(), 4);

    await fillRefund(page, "3");
    await refundByColleague(3);
    await press(dialogOf(page), "Refund");
    await outcome(page, "Nothing was refunded: somebody else was first. 7 of 7");
    await shows(statusesOf(page), ["Refunded"]);
  });

  it("stays paused after a double click, a retry and a colleague's pause", async (test) => {
    const sale = await createSale();
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}`);
    const isPaused = async () => (await api("GET", sale)).paused;
    const patches = () => proxy.requests.filter(({ line }) => line.startsWith("PATCH")).length;
    async function resumeByColleague() {
      await api("PATCH", sale, { paused: false });
      await shows(stateOf(page), ["Open"]);
    }
    await showsTotals(page, "100", "0", "0");
    const { x, y } = await page.getByRole("button", { name: "Pause", exact: true }).boundingBox();
    const clickThere = (clickCount = 1) => page.mouse.click(x + 20, y + 10, { clickCount });

    await clickThere(2);
    await shows(stateOf(page), ["Paused"]);
    await clickThere();
    await resumeByColleague();

    const loss = proxy.lose(/PATCH/);
    await clickThere();
    const doubt = await outcome(page, "may have been done");
    await shows(stateOf(page), ["Paused"]);
    loss.end();
    await clickThere();
    await press(doubt, "Send again");
    await outcome(page, "Paused.");
    await resumeByColleague();

    await api("PATCH", sale, { paused: true });
    await shows(stateOf(page), ["Paused"]);
    await clickThere();
    const { events } = await api("GET", `${sale}/events?after=1`);
    assert.deepEqual(
      events.map((event) => event.sale.paused),
      [true, false, true, false, true],
    );

    // Nor does the retry of an earlier Resume undo a colleague's pause.
    const before = patches();
    const lostResume = proxy.lose(/PATCH/);
    await press(page, "Resume");
    const resumeInDoubt = await outcome(page, "may have been done");
    await eventually(() => assert.ok(patches() > before));
    await api("PATCH", sale, { paused: true });
    lostResume.end();
    await press(resumeInDoubt, "Send again");
    await outcome(page, "has been paused again since");
    assert.equal(await isPaused(), true);
  });

  it("refuses an item that a colleague has just added, also after its dialog has closed", async (test) => {
    const sale = await createSale();
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}`);
    await press(page, "Add item");
    await fill(page, { SKU: "hat", Stock: "7", "Item limit per buyer": "1" });
    await api("POST", `${sale}/stock-changes`, { items: [{ sku: "hat", delta: 3, create: true }] });
    const late = proxy.delay(/stock-changes/);
    await press(dialogOf(page), "Add item");
    await late.met;
    await press(page, "Back");
    late.end();
    await outcome(page, "Not done. The sale has the SKU “hat” already.");
    assert.equal((await api("GET", `${sale}?sku=hat`)).items[0].stock, 3);

    const loss = proxy.cut(/stock-changes/);
    await press(page, "Add item");
    await fill(page, { SKU: "HAT", Stock: "7" });
    await press(dialogOf(page), "Add item");
    await alerts(page, "This may have been done.");
    loss.end();
    await press(page, "Send again");
    await outcome(page, "The item is added.");
    await showsTotals(page, "110", "0", "0");
  });
});
