import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { api, buy, confirm, createSale, open, presentationFaults, press, shows, showsTotals } from "./kit.js";
import { alerts, dialogOf, fill, goTo, openBehindProxy, outcome, stateOf } from "./kit/console.js";

const join = (sale, buyer, more) =>
  api("POST", `${sale}/purchases`, { buyer, wait: true, items: [{ sku: "shoe" }], ...more });
const rowOf = (page, text) => page.locator("tbody tr", { hasText: text });

describe("a raffle", { concurrency: true }, () => {
  it("closes its entries, blocks a long list, draws twice, ends, and is reported", async (test) => {
    const sale = await createSale({
      items: [
        { sku: "shoe", stock: 0, name: "Runner 42" },
        { sku: "shoe-43", stock: 3, name: "Runner 43" },
        { sku: "cap", stock: 9 },
      ],
      opensAt: "2099-01-01T00:00:00Z",
      queue: { checkoutUrl: "https://shop.example/pay" },
    });
    const alternatives = [[{ sku: "shoe-43" }]];
    const [ann, bob] = [
      await join(sale, "ann", { alternatives, weight: 3 }),
      await join(sale, "bob", { alternatives }),
    ];
    for (const buyer of ["bot-0", "bot-2499", "cy"]) await join(sale, buyer);
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}`);
    await press(page, "Close entries now");
    await press(page, "Close entries");
    await outcome(page, "Entries are closed, with 5 waiting.");
    await assert.rejects(join(sale, "late"), /queue-closed/);

    await goTo(page, `#/sales/${sale}/purchases`);
    await rowOf(page, "3 lots in the draw").getByText("Or 1 × Runner 43").waitFor();
    await press(page, "Block buyers");
    await press(page, "Block");
    await alerts(page, "check its preview first");
    const rows = Array.from({ length: 2500 }, (_, index) => `0,9\tbot-${index}\r\n`);
    const buffer = Buffer.from(`\uFEFFscore\tbuyer\r\n${rows.join("")}${rows[0]}`, "utf16le");
    await page.getByLabel("List file").setInputFiles({ name: "bots.txt", mimeType: "text/plain", buffer });
    await page.getByText("As things stand, this cancels 2 purchases.").waitFor();
    await page.getByText("Left out: the heading “buyer” and 1 repeat.").waitFor();
    assert.equal((await api("GET", sale)).queue.waiting, 5);
    assert.deepEqual(await presentationFaults(page), []);
    const first = proxy.delay(/POST .*blocks$/);
    await press(page, "Block");
    await first.met;
    const busy = proxy.answer(/POST .*blocks$/, { code: "overloaded" }, 503);
    first.end();
    await alerts(page, "It stopped after 1 of its 3 parts.");
    busy.end();
    await press(page, "Send again");
    await outcome(page, "Block 2,500 buyers");
    await outcome(page, "That cancelled 2 purchases");
    await shows(page.locator("td.state small"), ["Blocked", "Blocked"]);
    await press(page, "Lift blocks");
    await fill(page, { "Paste the list": "bot-0, bot-1" });
    await page.getByText("2 buyers").waitFor();
    await press(page, "Lift");
    await outcome(page, "None of them is blocked now.");

    await api("PATCH", sale, { opensAt: null });
    await assert.rejects(buy(sale, "bot-2499", 1, "cap"), /buyer-blocked/);
    await confirm(await buy(sale, "bot-0", 2, "cap"));
    const dropped = await buy(sale, "dee", 1, "cap");
    await api("POST", `${sale}/purchases/${dropped.id}/cancel`, { token: dropped.token });
    await Promise.all([confirm(ann), confirm(bob)]);
    await api(
      "POST",
      `${sale}/purchases/${bob.id}/refund`,
      { token: bob.token, restock: false },
      { "Idempotency-Key": "r" },
    );
    await api("PATCH", sale, { holdSeconds: 1 });
    await buy(sale, "eve", 1, "cap");
    await press(rowOf(page, "ann"), "History");
    await shows(page.locator(".history .details").filter({ hasText: "Runner" }), [
      "1 × Runner 42 or 1 × Runner 43, 3 lots · by admin",
      "1 × Runner 43, second choice",
      "1 × Runner 43 · by admin",
    ]);

    await goTo(page, `#/sales/${sale}`);
    await stateOf(page).getByText("Open").waitFor();
    const { commitment } = (await api("GET", sale)).queue;
    await press(page, "Edit rules");
    await fill(page, { Opens: "2099-01-01T10:00", "Delete after closing": "30" });
    await press(page, "Save");
    await page.getByText("Those who wait now (1 purchase) keep their order").waitFor();
    await press(page, "Start a new draw");
    await outcome(page, "The queue has a new draw. Nobody else can enter the draw");
    const changed = await api("GET", sale);
    assert.notEqual(changed.queue.commitment, commitment);
    assert.equal(changed.deleteAfterSeconds, 30 * 86_400);

    await press(page, "End the queue");
    await press(page, "End queue");
    await outcome(page, "The queue has ended. Nobody waits any more.");
    await page.locator(".events").getByText("1 × Runner 42, the queue ended").waitFor();
    await page.getByRole("link", { name: "Report" }).click();
    // Joined, turns, still waiting and no turn. Then all purchases, paid, missed and refunded.
    await shows(page.locator(".report .value"), ["5", "2", "0", "3", "8", "3", "1", "1"]);
    await page.getByText("3 of them direct").waitFor();
  });

  it("counts a shared floor once, names and pauses an item, and changes the queue's page", async (test) => {
    const uses = [{ sku: "floor" }];
    const items = [
      { sku: "floor", stock: 100, capacityOnly: true },
      { sku: "adult", stock: 100, uses },
      { sku: "child", stock: 50, uses },
    ];
    const sale = await createSale({ items, holdSeconds: 0, limitPerBuyer: 100 });
    await buy(sale, "ann", 70, "adult");
    const page = await open(test, `#/sales/${sale}`);
    await showsTotals(page, "30", "0", "70");
    await press(page, "Edit floor");
    await fill(page, { Name: "Main floor" });
    await press(page, "Save");
    await rowOf(page, "adult").getByText("1 × Main floor").waitFor();
    await press(page, "Pause Main floor (floor)");
    await press(page, "Pause item");
    await shows(page.locator(".events li:nth-child(-n + 2) bdi:first-child"), [
      "Main floor: paused",
      "floor: named “Main floor”",
    ]);
    await assert.rejects(buy(sale, "bob", 1, "child"), /item-paused/);
    await press(page, "Resume Main floor (floor)");
    await press(page, "Resume item");
    await outcome(page, "no longer paused");

    await buy(sale, "bob", 30, "child");
    await showsTotals(page, "0", "0", "100");
    await shows(stateOf(page), ["Open", "Sold out"]);
    await press(page, "Start a waiting list");
    await fill(page, { Colour: "red", Message: "Good luck", "Checkout address": "https://shop.example/pay" });
    await page.getByLabel("Browsers may join").check();
    await press(dialogOf(page), "Add queue");
    await alerts(page, "“Colour” must");
    await fill(page, { Colour: "#aa0000" });
    await press(dialogOf(page), "Add queue");
    await outcome(page, "The sale has a queue.");
    await page.getByText("Browsers may join").waitFor();
    await press(page, "Queue settings");
    await page.getByLabel("Browsers may join").uncheck();
    await fill(page, { "Queue ends": "2021-01-01T10:00" });
    await press(page, "Save");
    await page.getByText("all who wait are cancelled for good").waitFor();
    await press(page, "Use it");
    await outcome(page, /Change the queue.*Saved\./);
    const { accent, message, publicJoin } = (await api("GET", sale)).queue;
    assert.deepEqual([accent, message, publicJoin], ["#aa0000", "Good luck", false]);

    await goTo(page, `#/?find=${sale}`);
    await shows(page.locator("td.number:nth-child(-n + 7)").first(), ["0"]);
    await shows(page.locator("td[data-label=Sold]").first(), ["100"]);
    await page.getByLabel("State").selectOption("Paused");
    await page.getByText("No paused sale's id contains that text.").waitFor();
  });

  it("says what to check after a loss of data, and asks before it resumes", async (test) => {
    const sale = await createSale({ paused: true });
    const { page, proxy } = await openBehindProxy(test, "#/new");
    const lost = proxy.answer(new RegExp(`GET /v1/sales/${sale}(\\?|$)`), {
      ...(await api("GET", sale)),
      pausedBy: "data-loss",
    });
    await goTo(page, `#/sales/${sale}`);
    await alerts(page, /Redis lost changes.*Compare Export/);
    await press(page, "Resume");
    await page.getByText("will be sold a second time").waitFor();
    assert.equal((await api("GET", sale)).paused, true);
    lost.end();
    await press(page, "Resume selling");
    await shows(stateOf(page), ["Open"]);
  });
});
