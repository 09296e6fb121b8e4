import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { after, before, describe, it } from "node:test";
import {
  KEY_FLAGS,
  SHOP_KEY,
  eventually,
  faultyProxy,
  presentationFaults,
  press,
  shows,
  startProcess,
  startService,
  visit,
} from "./kit.js";

const JOIN_SECRET = "the secret with which the example shop signs passes";
const WEBHOOK_SECRET = "the secret of the example shop";
const PHONE = { viewport: { width: 320, height: 640 } };

describe("the example shop", () => {
  let stockade;
  let shop;

  before(async () => {
    stockade = await startService(...KEY_FLAGS, "--join-secret", JOIN_SECRET);
    const env = {
      ...process.env,
      SHOP_STOCKADE_URL: stockade.url,
      SHOP_PUBLIC_URL: stockade.url,
      SHOP_STOCKADE_KEY: SHOP_KEY,
      SHOP_JOIN_SECRET: JOIN_SECRET,
      SHOP_WEBHOOK_SECRET: `whsec_${btoa(WEBHOOK_SECRET)}`,
      SHOP_SALE: "drop",
    };
    const jar = "examples/shop/target/example-shop.jar";
    shop = await startProcess("java", ["-XX:TieredStopAtLevel=1", "-jar", jar], /shop is at/, { env });
  });
  after(() => Promise.all([shop?.stop(), stockade?.stop()]));

  /** Puts one pair on sale. Answers a proxy in front of the shop, which sees all of its requests. */
  async function openDrop(test, rules) {
    const front = await faultyProxy(test, shop.log.join().match(/http:\/\/[\d.:]+/)[0]);
    await stockade.api("PUT", "drop", {
      items: [{ sku: "shoe", name: "Trail <runner>", stock: 1 }],
      limitPerBuyer: 1,
      queue: { publicJoin: true, turnSeconds: 120, shopUrl: front.url, checkoutUrl: `${front.url}/checkout` },
      ...rules,
    });
    test.after(() => stockade.api("DELETE", "drop?force=true"));
    return front;
  }

  const enter = (test, url) => visit(test, url, { ...PHONE, origins: [stockade.url] });
  const heading = (page, text) => shows(page.locator("h1"), [text]);
  const follow = (page, name) => page.getByRole("link", { name }).click();
  const purchasesOf = async (buyer) =>
    (await stockade.api("GET", `drop/purchases?${new URLSearchParams({ buyer })}`)).purchases;

  async function signIn(page, name) {
    await page.getByLabel("Name").fill(name);
    await press(page, "Sign in");
  }

  async function join(page) {
    await page.locator("option").waitFor({ state: "attached" });
    await press(page, "Join the queue");
  }

  it("takes a winner through the draw to a purchase, and hears nothing from the loser", async (test) => {
    const front = await openDrop(test, { opensAt: "2999-01-01T00:00:00Z" });
    const buyers = [];
    for (const name of ["O’Brien", "अनिता"]) {
      const page = await enter(test, front.url);
      await signIn(page, name);
      await join(page);
      await heading(page, "You are in the draw");
      buyers.push({ name, page });
    }

    await stockade.api("PATCH", "drop", { opensAt: null });
    for (const { name, page } of buyers) {
      await page.evaluate(() => dispatchEvent(new Event("online")));
      await page.locator("#seed:not([hidden])").waitFor();
      await page.getByText("Check the draw").click();
      await page.fill("#name", name);
      await press(page, "Work out my lot");
      await page.getByText("It checks out").waitFor();
    }
    const [winner, loser] = (await purchasesOf(buyers[0].name))[0].status === "held" ? buyers : buyers.reverse();
    const waitUrl = winner.page.url();
    await follow(winner.page, "Go to checkout");
    await heading(winner.page, "Checkout");
    assert.match(await winner.page.innerText("main"), /Trail <runner> × 1\s+Reserved for you for another [45]:\d\d/);
    assert.deepEqual(await presentationFaults(winner.page), []);
    await press(winner.page, "Pretend to pay");
    await heading(winner.page, "Thank you");
    await stockade.api("PATCH", "drop", { queue: { endsAt: "2020-01-01T00:00:00Z" } });
    await heading(loser.page, "Not this time");

    const [paid] = await purchasesOf(winner.name);
    assert.equal(paid.status, "confirmed");
    // Every request after a sign-in carries its session.
    const signedIn = front.requests.filter(({ headers }) => headers.cookie);
    assert.equal(new Set(signedIn.map(({ headers }) => headers.cookie)).size, 1);
    assert.ok(signedIn.some(({ line }) => line === "POST /paid"));

    await winner.page.goto(waitUrl);
    await stockade.api("POST", `drop/purchases/${paid.id}/refund`, { force: true, restock: false });
    await follow(winner.page, "Continue to the shop");
    await heading(winner.page, "Refunded");
    const body = new URLSearchParams({ purchase: paid.id, payment: paid.paymentReference });
    const headers = { Cookie: signedIn[0].headers.cookie };
    assert.match(await (await fetch(`${front.url}/paid`, { method: "POST", body, headers })).text(), /Refunded/);
  });

  it("signs a buyer in on the way to their own checkout, and lets them give up and join again", async (test) => {
    const front = await openDrop(test);
    const phone = await enter(test, front.url);
    await signIn(phone, " \u200b ");
    await phone.getByText("Please give a name").waitFor();
    assert.deepEqual(await presentationFaults(phone), []);
    await signIn(phone, "Ann");
    await join(phone);
    await heading(phone, "It’s your turn");

    const laptop = await enter(test, await phone.getAttribute("#checkout", "href"));
    await signIn(laptop, "Eve");
    await follow(laptop, "Sign in under another name");
    await signIn(laptop, "Ann");
    await press(laptop, "Give up");
    await heading(laptop, "Cancelled");
    await follow(laptop, "Back to the shop");
    await join(laptop);
    await heading(laptop, "It’s your turn");

    const statuses = (await purchasesOf("Ann")).map(({ status }) => status);
    assert.deepEqual(statuses, ["cancelled", "held"]);
    assert.equal((await fetch(`${front.url}/webhook`, { method: "POST", body: "{}" })).status, 401);
  });

  it("says when entries close, which may be before the draw", async (test) => {
    const front = await openDrop(test, { opensAt: "2999-06-01T00:00:00Z" });
    await stockade.api("PATCH", "drop", { queue: { joinClosesAt: "2998-06-01T00:00:00Z" } });
    // The service keeps what it knew of the last test's sale for a second.
    await eventually(async () => assert.ok((await (await fetch(`${stockade.url}/join/drop`)).json()).joinClosesAt));

    const page = await enter(test, front.url);

    await page.getByText(/draw at .*2999.* Deadline for joining: .*2998/).waitFor();
  });

  it("ships nothing for a purchase that has been erased", async (test) => {
    const front = await openDrop(test);
    const { pass } = await (await fetch(`${front.url}/sign-in`, { method: "POST", body: "name=Zoe" })).json();
    await fetch(`${stockade.url}/join/drop`, { method: "POST", body: `sku=shoe&pass=${pass}`, redirect: "manual" });
    const [zoes] = await purchasesOf("Zoe");

    for (const [seq, purchase] of [{ ...zoes, buyer: null, erased: true }, zoes].entries()) {
      const [type, at] = ["purchase-confirmed", new Date()];
      const body = JSON.stringify({ type, timestamp: at, data: { saleId: "drop", seq, at, type, purchase } });
      const seconds = Math.floor(at / 1000);
      const signature = createHmac("sha256", WEBHOOK_SECRET).update(`${seq}.${seconds}.${body}`).digest("base64");
      const headers = { "webhook-id": seq, "webhook-timestamp": seconds, "webhook-signature": `v1,${signature}` };
      assert.equal((await fetch(`${front.url}/webhook`, { method: "POST", body, headers })).status, 204);
    }

    await eventually(() => assert.match(shop.log.join(), /Shipping to Zoe/));
    assert.equal(shop.log.join().match(/Shipping/g).length, 1);
  });
});
