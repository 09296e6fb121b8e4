import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  ADMIN_KEY,
  HOSTILE,
  READER_KEY,
  SHOP_KEY,
  SUPPORT_KEY,
  api,
  buy,
  confirm,
  createSale,
  downloaded,
  eventually,
  open,
  press,
  service,
  shows,
} from "./kit.js";
import { alerts, dialogOf, fill, goTo, openBehindProxy, outcome, skusOf } from "./kit/console.js";

async function signIn(page, key) {
  await fill(page, { Key: key });
  await press(page, "Sign in");
}

describe("access", { concurrency: true }, () => {
  it("asks until it has a key for staff, offers what its role may do, and leaves nothing behind", async (test) => {
    const sale = await createSale({ queue: {} });
    await confirm(await buy(sale, "rosalind"));
    await buy(sale, "rosalind");
    const page = await open(test, `#/sales/${sale}`, { key: null });
    const buttons = page.locator("main button:visible");
    await signIn(page, "wrong");
    await alerts(page, "does not know this key");
    await signIn(page, SHOP_KEY);
    await alerts(page, "for a shop's program");

    await signIn(page, READER_KEY);
    await shows(page.locator(".who > *"), ["warehouse", "Reader"]);
    await shows(buttons, ["Audit", "Export"]);
    await goTo(page, "#/new");
    await page.getByRole("heading", { name: "Sales" }).waitFor();
    assert.equal(await page.getByRole("link", { name: "New sale" }).count(), 0);
    await fill(page, { "Search all sales": "rosalind" });
    await page.keyboard.press("Enter");
    await shows(buttons, ["History", "History"]);
    await page.reload();
    await shows(buttons, ["History", "History"]);

    const showsAfter = (button) => (button.click(), document.querySelector("main").checkVisibility());
    assert.equal(await page.getByRole("button", { name: "Sign out" }).evaluate(showsAfter), false);
    await page.getByLabel("Key").waitFor();
    assert.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0);
    assert.doesNotMatch((await page.content()) + page.url(), /rosalind|warehouse|sale-\d/);

    await signIn(page, SUPPORT_KEY);
    await shows(page.locator(".who > *"), ["ann", "Support"]);
    await goTo(page, `#/sales/${sale}/purchases`);
    await shows(buttons, [
      "Audit",
      "Export",
      "Find",
      "Export these",
      "Exchange",
      "Refund",
      "History",
      "Extend",
      "Cancel",
      "History",
    ]);
    await press(page, "Extend");
    await fill(page, { "Minutes to pay": "20" });
    await press(page, "Extend hold");
    await outcome(page, "It is held until");
    await press(page, "Cancel");
    await fill(page, { Reason: "asked by phone" });
    await press(page, "Cancel purchase");
    await press(page.locator("tr", { hasText: "Cancelled" }), "History");
    await shows(page.locator(".history .badge"), ["Held", "Extended", "Cancelled"]);
    await shows(page.locator(".history .details").last(), ["1 × shoe, by staff · asked by phone · by ann"]);

    // A key that is withdrawn ends the session.
    await page.evaluate(() => sessionStorage.setItem("stockade-key", "withdrawn"));
    await page.getByLabel("Key").waitFor();
  });

  it("keeps a search from whoever goes back after a sign-out, but follows a link through a sign-in", async (test) => {
    const page = await open(test, "#/search?q=rosalind", { key: null });
    await signIn(page, READER_KEY);
    await page.getByRole("heading", { name: "“rosalind”" }).waitFor();
    await goTo(page, "#/search?q=orlando");
    await page.getByRole("heading", { name: "“orlando”" }).waitFor();
    await press(page, "Sign out");
    await page.getByLabel("Key").waitFor();
    await page.evaluate(() => history.back());
    await eventually(async () => assert.equal(await page.evaluate(() => location.hash), "#/search"));

    await signIn(page, READER_KEY);
    await page.getByRole("heading", { name: "Sales" }).waitFor();
    await goTo(page, "#/search?q=celia");
    await page.getByRole("heading", { name: "“celia”" }).waitFor();
    await page.evaluate(() => sessionStorage.setItem("stockade-key", "withdrawn"));
    await page.getByLabel("Key").waitFor();
    assert.equal(await page.evaluate(() => location.hash), "#/search");
  });

  it("offers an unanswered change to the person who made it, and to nobody else", async (test) => {
    const sale = await createSale();
    await buy(sale, "phebe");
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}/purchases`, { key: null });
    async function handOverTo(key) {
      await page.evaluate(() => sessionStorage.setItem("stockade-key", "withdrawn"));
      await signIn(page, key);
      await page.locator("tbody tr").waitFor();
    }
    async function leaveUnanswered() {
      await press(page, "Cancel");
      await press(page, "Cancel purchase");
      await alerts(page, "This may have been done.");
    }
    const offered = () => page.locator(".outcome strong").allInnerTexts();
    proxy.refuse(/cancel/);
    await signIn(page, SUPPORT_KEY);
    await leaveUnanswered();
    await handOverTo(ADMIN_KEY);
    assert.deepEqual(await offered(), []);
    // A key without a name of its own may be anybody's.
    await leaveUnanswered();
    await handOverTo(ADMIN_KEY);
    assert.deepEqual(await offered(), []);
    await handOverTo(SUPPORT_KEY);
    assert.deepEqual(await offered(), ["Cancel the purchase of phebe"]);
  });

  it("takes its buttons from a key whose role has changed", async (test) => {
    const sale = await createSale();
    await buy(sale, "phebe");
    const { page, proxy } = await openBehindProxy(test, `#/sales/${sale}/purchases`, { key: SUPPORT_KEY });
    await shows(page.locator("tbody button"), ["Extend", "Cancel", "History"]);
    await press(page, "Cancel");
    const refusal = proxy.answer(/cancel/, { code: "forbidden", detail: "This needs a support key." }, 403);
    await press(page, "Cancel purchase");
    await refusal.met;
    proxy.answer(/GET \/v1\/me/, { name: "ann", role: "reader", prefixes: [] });
    await outcome(page, "It is now reader.");
    await outcome(page, "Not done. This key may not do that.");
    await shows(page.locator("tbody button"), ["History"]);
    await shows(page.locator(".who > *"), ["ann", "Reader"]);
  });

  it("shows a key's prefixes, and keeps a new sale within them", async (test) => {
    const { page, proxy } = await openBehindProxy(test, "#/new");
    await page.getByLabel("Sale id").waitFor();
    proxy.answer(/GET \/v1\/me/, { name: "admin", role: "admin", prefixes: ["acme-"] });
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await outcome(page, "It now sees only sales that begin with acme-");
    await shows(page.locator(".who > *"), ["Admin", "acme-…"]);
    assert.equal(await page.getByLabel("Sale id").inputValue(), "acme-");
    await fill(page, { "Sale id": "rival-drop", SKU: "shoe", Stock: "1" });
    await press(page, "Create sale");
    await alerts(page, "must begin with acme-");
  });

  it("offers the export before it deletes paid purchases that no sink has copied", async (test) => {
    const sale = await createSale();
    await confirm(await buy(sale, "celia"));
    const page = await open(test, `#/sales/${sale}`);
    await press(page, "Delete");
    await page.getByText("This sale has 1 paid purchase. No sink has copied it").waitFor();
    await press(page, "Export first");
    assert.match(await downloaded(`${sale}-purchases.csv`), /celia/);
  });

  it("is served under a policy that allows only its own files", async () => {
    const policy = (await fetch(`${service.url}/console`)).headers.get("content-security-policy");
    assert.match(policy, /default-src 'none'/);
    assert.match(policy, /frame-ancestors 'none'/);
    assert.match(policy, /require-trusted-types-for 'script'/);
    assert.doesNotMatch(policy, /unsafe|\*|data:|https?:/);
  });

  it("shows a hostile SKU, buyer, title and reason as text everywhere", async (test) => {
    const sale = await createSale({ items: [{ sku: HOSTILE, stock: 5 }], queue: { title: HOSTILE } });
    await confirm(await buy(sale, HOSTILE, 2, HOSTILE));
    await api("POST", `${sale}/stock-changes`, { items: [{ sku: HOSTILE, delta: 1 }], reason: HOSTILE });
    const page = await open(test, `#/sales/${sale}`);
    const hasNoImage = async () => assert.equal(await page.locator("img:not(.brand img)").count(), 0);

    await shows(skusOf(page), [HOSTILE]);
    await shows(page.locator(".events .details").first(), [`+1 ${HOSTILE} · ${HOSTILE} · by admin`]);
    await page.getByText(`Titled “${HOSTILE}”`).waitFor();
    await press(page, `Restock ${HOSTILE}`);
    await shows(page.locator("dialog h2"), [`Restock ${HOSTILE}`]);
    await hasNoImage();
    await page.keyboard.press("Escape");

    await page.getByRole("link", { name: HOSTILE }).first().click();
    await press(page, "Refund");
    assert.equal(await page.getByLabel("Buyer, reference").inputValue(), HOSTILE);
    await press(page, "Fill in all units");
    assert.equal(await page.getByLabel(`Units of ${HOSTILE}`).inputValue(), "2");
    await page.getByLabel("Are written off").check();
    await press(dialogOf(page), "Refund");
    await outcome(page, `Refund 2 × ${HOSTILE} to ${HOSTILE}`);
    await hasNoImage();

    await press(page, "Export");
    assert.ok((await downloaded(`${sale}-purchases.csv`)).includes(HOSTILE));
  });
});
