// A message says what happened, which is not always what was asked for.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { SUPPORT_KEY, api, buy, confirm, createSale, press, shows } from "./kit.js";
import { alerts, dialogOf, fill, goTo, openBehindProxy, outcome, stateOf } from "./kit/console.js";

const AS_ANN = { Authorization: `Bearer ${SUPPORT_KEY}` };

/** Opens the row of a held purchase whose longest hold is 30 minutes. `colleague` acts on it through the API. */
async function openHeld(test) {
  const sale = await createSale({ holdSeconds: 600, maxHoldSeconds: 1800 });
  const { id } = await buy(sale, "celia");
  return {
    ...(await openBehindProxy(test, `#/sales/${sale}/purchases`)),
    sale,
    colleague: (action, body, headers) =>
      api("POST", `${sale}/purchases/${id}/${action}`, { force: true, ...body }, headers),
  };
}

async function extend(page, minutes, meanwhile) {
  await press(page, "Extend");
  await fill(page, { "Minutes to pay": minutes });
  await meanwhile?.();
  await press(page, "Extend hold");
}

async function sendAgainAfterReload(page, fault) {
  await page.getByText("This may have been done.").waitFor();
  fault.end();
  await page.reload();
  await press(page, "Send again");
}

describe("outcomes", { concurrency: 3 }, () => {
  it("gives an extension's limit beforehand and what it allowed, also after a reload", async (test) => {
    const { page, proxy } = await openHeld(test);
    await extend(page, "120", () => page.getByText(/^At most (2\d|30) min.*longest hold ends/).waitFor());
    await outcome(page, /The longest hold allowed only 2\d min( \d+ s)? of the 2 h\. It is held until/);

    await page.reload();
    const loss = proxy.lose(/extend/);
    await extend(page, "60");
    await sendAgainAfterReload(page, loss);
    await outcome(page, /It is still held until .*: that is later already, or the longest hold\./);
  });

  it("says that a colleague was first, and that the reason was dropped", async (test) => {
    const { page, colleague } = await openHeld(test);
    await extend(page, "15", () => colleague("extend", { seconds: 1200 }, AS_ANN));
    await outcome(page, /Somebody else was first: it was extended by ann at [\d:]+\. Yours added nothing\./);

    await press(page, "Cancel");
    await fill(page, { Reason: "asked by phone" });
    await colleague("cancel", { reason: "a bot" }, AS_ANN);
    await press(page, "Cancel purchase");
    await outcome(page, /cancelled by ann at [\d:]+, with the reason “a bot”\. Your reason was not recorded\./);
  });

  it("knows a colleague who shares the key, and one whose history cannot be read", async (test) => {
    const { page, proxy, colleague } = await openHeld(test);
    await extend(page, "15", () => colleague("extend", { seconds: 1200 }));
    await outcome(page, "Somebody else was first: it was extended");

    proxy.refuse(/purchases\/.*\/events/);
    await press(page, "Cancel");
    await colleague("cancel");
    await press(page, "Cancel purchase");
    await outcome(page, "Somebody else was first: it was cancelled at");
  });

  it("keeps an unanswered Extend out of Cancel, and tells a resent Cancel from a colleague's", async (test) => {
    const { page, proxy, colleague } = await openHeld(test);
    proxy.refuse(/extend/);
    await extend(page, "15");
    await alerts(page, "This may have been done.");
    await press(page, "Back");
    await press(page, "Cancel");
    await shows(dialogOf(page).locator("button:visible"), ["Back", "Cancel purchase"]);
    assert.doesNotMatch(await dialogOf(page).innerText(), /to pay/);

    const refusal = proxy.refuse(/cancel/);
    await press(page, "Cancel purchase");
    await alerts(page, "This may have been done.");
    await colleague("cancel", {}, AS_ANN);
    refusal.end();
    await press(dialogOf(page), "Send again");
    await outcome(page, "Somebody else was first: it was cancelled by ann");
  });

  it("says what holds now when a resent change has been undone", async (test) => {
    const sale = await createSale();
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}`);
    let loss = proxy.lose(/PATCH/);
    await press(page, "Pause");
    await shows(stateOf(page), ["Paused"]);
    await api("PATCH", sale, { paused: false });
    await sendAgainAfterReload(page, loss);
    await outcome(page, "That went through earlier, but the sale has been resumed again since.");

    loss = proxy.lose(/PATCH/);
    await press(page, "Edit rules");
    await fill(page, { "Limit per buyer": "2" });
    await press(page, "Save");
    await loss.met;
    await api("PATCH", sale, { limitPerBuyer: 5 });
    await sendAgainAfterReload(page, loss);
    await outcome(page, "That went through earlier, but has been changed since: 5 per buyer.");
  });

  it("never says that nothing was done while an earlier attempt is in doubt", async (test) => {
    const sale = await createSale();
    await confirm(await buy(sale, "celia"));
    const { page, proxy } = await openBehindProxy(test, "");
    await goTo(page, `#/sales/${sale}/purchases`);
    proxy.lose(/refund/);
    await press(page, "Refund");
    await press(page, "Fill in all units");
    await page.getByLabel("Are written off").check();
    await press(dialogOf(page), "Refund");
    await alerts(page, "This may have been done.");

    proxy.answer(/refund/, { code: "unavailable", detail: "Redis is down. Nothing was done." }, 503);
    await press(page, "Send again");
    await alerts(page, "Redis is down. This may have been done.");
    proxy.fail(/refund/, 404);
    await press(page, "Send again");
    await alerts(page, "with status 404. This may have been done.");
  });
});
