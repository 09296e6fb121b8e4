import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { describe, it } from "node:test";
import {
  BROWSER,
  HOSTILE,
  KEY_FLAGS,
  confirm,
  eventually,
  faultyProxy,
  presentationFaults,
  press,
  service,
  shows,
  startService,
  visit,
} from "./kit.js";

const PHONE = { viewport: { width: 320, height: 640 } };
const STATUS = /^GET .*\/status/;
const HOUR = 3_600_000;
let drops = 0;

const inMillis = (millis) => new Date(Date.now() + millis).toISOString();
const heading = (page, text) => shows(page.locator("h1"), [text]);
const notice = (page, pattern) => eventually(async () => assert.match(await page.innerText("#notice"), pattern));
const wake = (page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

/** A sale of one unit, with a queue. */
async function drop({ sku = "shoe", queue = {}, ...rules } = {}, { api } = service) {
  const { id } = await api("PUT", `drop-${++drops}`, { items: [{ sku, stock: 1 }], queue, ...rules });
  return {
    join: (buyer) => api("POST", `${id}/purchases`, { buyer, items: [{ sku }], wait: true }),
    change: (body) => api("PATCH", id, body),
    restock: (delta) => api("POST", `${id}/stock-changes`, { items: [{ sku, delta }] }),
    act: (action, { id: purchase, token }, more) =>
      api("POST", `${id}/purchases/${purchase}/${action}`, { token, ...more }),
    status: async (purchase) => (await api("GET", `${id}/purchases/${purchase.id}`)).status,
    remove: () => api("DELETE", `${id}?force=true`),
  };
}

/** A buyer who is next, behind one who holds the only unit, and so polls every second. */
async function nextInLine(...settings) {
  const sale = await drop(...settings);
  return { sale, holder: await sale.join("holder"), ann: await sale.join("ann") };
}

function reading(page) {
  return page.evaluate(() => ({
    title: document.title,
    scene: document.querySelector("main").dataset.scene,
    text: document.querySelector("main").innerText.replace(/\d+(:\d\d)+/, "CLOCK"),
    checkout: document.querySelector("#checkout:not([hidden])")?.href,
  }));
}

/** Waits for a state, and checks that the script and the service draw it alike, and accessibly. */
async function arrivesAt(page, title, pattern = /./) {
  await wake(page);
  await heading(page, title);
  const byScript = await reading(page);
  assert.match(byScript.text, pattern);
  assert.deepEqual(await presentationFaults(page), []);
  await page.reload();
  assert.deepEqual(await reading(page), byScript);
}

describe("the waiting page", () => {
  it("follows a buyer from the countdown to a refund, and keeps the shop's text as text", async (test) => {
    const queue = { title: `${HOSTILE}"'</script>`, checkoutUrl: "https://shop.example/pay" };
    const sale = await drop({ sku: HOSTILE, opensAt: inMillis(50 * HOUR), queue });
    const ann = await sale.join("ann");
    await sale.restock(-1);
    const page = await visit(test, service.url + ann.waitUrl, PHONE);

    await arrivesAt(page, "You are in the draw", /The sale opens in\s+2 d CLOCK/);
    await sale.change({ opensAt: null });
    await arrivesAt(page, "Sold out for now", /may still help[^]*Your lot in the draw: [0-9a-f]{12}/);
    await shows(page.locator("#title, #items bdi"), [queue.title, HOSTILE]);
    await sale.change({ opensAt: inMillis(HOUR) });
    await arrivesAt(page, "The sale has been postponed", /CLOCK/);
    await sale.change({ opensAt: null, paused: true });
    await arrivesAt(page, "The sale is paused");
    await sale.change({ paused: false, closesAt: inMillis(-1000) });
    await arrivesAt(page, "The sale has closed");
    await sale.change({ closesAt: null });
    await sale.restock(1);
    await arrivesAt(page, "It’s your turn", /Time left\s+CLOCK\s+Go to checkout[^]*Your lot in the draw/);
    assert.equal((await reading(page)).checkout, `${queue.checkoutUrl}?sale=${ann.sale}&purchase=${ann.id}`);
    await confirm(ann);
    await arrivesAt(page, "It’s yours");
    await sale.act("refund", ann, { restock: true });
    await arrivesAt(page, "This purchase was refunded");
    await sale.remove();
    await arrivesAt(page, "We don’t know this link");
  });

  it("counts those ahead, and says by itself when a turn was missed", async (test) => {
    const { sale, holder, ann } = await nextInLine({ queue: { turnSeconds: 1 } });
    const bob = await sale.join("bob");
    // A link works with a slash at its end too.
    const page = await visit(test, `${service.url}${bob.waitUrl}/`, { ...PHONE, colorScheme: "dark" });

    await arrivesAt(page, "You are in the queue", /Ahead of you\s+1\s+Still unsold\s+1/);
    await sale.act("cancel", ann);
    await wake(page);
    await shows(page.locator("#ahead dd"), ["0"]);
    await sale.act("cancel", holder);

    await heading(page, "You missed your turn");
    await arrivesAt(page, "You missed your turn");
  });

  it("leaves by keyboard after asking, even if the answer is lost", async (test) => {
    const { sale, ann } = await nextInLine();
    const proxy = await faultyProxy(test);
    const page = await visit(test, proxy.url + ann.waitUrl, PHONE);
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };

    await keys("Tab", "Enter");
    assert.deepEqual(await presentationFaults(page), []);
    await keys("Tab", "Enter");
    assert.equal(await page.isVisible("form"), false);
    const refused = proxy.refuse(/^POST/);
    await keys("Enter", "Tab", "Tab", "Enter");
    await notice(page, /did not get through/);
    assert.equal(await sale.status(ann), "waiting");
    refused.end();
    proxy.lose(/^POST/);
    await keys("Enter");

    await heading(page, "You have left the queue");
    assert.equal(await page.evaluate(() => document.activeElement.id), "heading");
    await arrivesAt(page, "You have left the queue");
  });

  it("says when it is out of touch, and recovers from lost and hung answers", async (test) => {
    const { sale, holder, ann } = await nextInLine();
    const proxy = await faultyProxy(test);
    const page = await visit(test, proxy.url + ann.waitUrl);

    const lost = proxy.lose(STATUS);
    await notice(page, /No connection/);
    await heading(page, "You are in the queue");
    lost.end();
    await wake(page);
    await notice(page, /^$/);
    const hung = proxy.hang(STATUS);
    await hung.met;
    hung.end();
    await sale.act("cancel", holder);

    await heading(page, "It’s your turn");
    await notice(page, /^$/);
  });

  it("keeps its place through an overload and a restart of the service", async (test) => {
    const own = await startService(...KEY_FLAGS, "--max-in-flight", "1");
    test.after(() => own.stop());
    const { sale, holder, ann } = await nextInLine({}, own);
    // A request whose body never comes takes the only place for polls.
    const slow = request(`${own.url}/wait/made-up/leave`, {
      method: "POST",
      headers: { "Content-Length": 1, Expect: "100-continue" },
    });
    await once(slow, "continue");
    const page = await visit(test, own.url + ann.waitUrl);

    await heading(page, "One moment, please");
    assert.deepEqual(await presentationFaults(page), []);
    slow.end("x");
    await heading(page, "You are in the queue");
    await shows(page.locator("#items bdi"), ["shoe"]);
    await own.halt();
    await notice(page, /No connection/);
    await own.resume();
    await sale.act("cancel", holder);
    await page.evaluate(() => dispatchEvent(new Event("online")));

    await heading(page, "It’s your turn");
  });

  it("times a turn by the server's clock, and tells the checkout nothing of the ticket", async (test) => {
    const shop = createServer(({ headers }, response) =>
      response.setHeader("Content-Type", "text/html").end(`<h1>From ${headers.referer}</h1>`),
    );
    await once(shop.listen(0, "127.0.0.1"), "listening");
    test.after(() => shop.close().closeAllConnections());
    const checkoutUrl = `http://127.0.0.1:${shop.address().port}`;
    const { sale, holder, ann } = await nextInLine({ queue: { turnSeconds: 300, checkoutUrl } });
    const page = await visit(test, service.url + ann.waitUrl, { origins: [checkoutUrl] });
    await page.evaluate((wrongBy) => {
      const now = Date.now() + wrongBy;
      window.Date = class extends Date {
        static now = () => now;
        constructor(time = now) {
          super(time);
        }
      };
    }, 3 * HOUR);

    await sale.act("cancel", holder);
    await heading(page, "It’s your turn");

    const first = await page.innerText("#clock");
    assert.match(first, /^[34]:\d\d$/);
    await eventually(async () => assert.ok((await page.innerText("#clock")) < first));
    await page.getByRole("link", { name: "Go to checkout" }).click();
    await heading(page, "From undefined");
  });

  // Firefox's driver cannot turn scripts off.
  if (BROWSER !== "chromium") return;

  it("works without its script, in the reader's language", async (test) => {
    const { sale, ann } = await nextInLine();
    const page = await visit(test, service.url + ann.waitUrl, { javaScriptEnabled: false, locale: "de-DE" });

    await heading(page, "Sie sind in der Warteschlange");
    assert.equal(await page.getAttribute("meta[http-equiv=refresh]", "content"), "10");
    await page.click("summary");
    await press(page, "Ja, verlassen");

    await heading(page, "Sie haben die Warteschlange verlassen");
    assert.equal(await sale.status(ann), "cancelled");
  });
});
