import assert from "node:assert/strict";
import { createHash } from "node:crypto";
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
const SHOP_URL = "https://shop.example/";
const HOUR = 3_600_000;
let drops = 0;

const inMillis = (millis) => new Date(Date.now() + millis).toISOString();
const heading = (page, text) => shows(page.locator("h1"), [text]);
const notice = (page, pattern) => eventually(async () => assert.match(await page.innerText("#notice"), pattern));
const wake = (page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

/** A sale of one unit, with a queue. */
async function drop({ sku = "shoe", name, queue = {}, ...rules } = {}, { api } = service) {
  const { id } = await api("PUT", `drop-${++drops}`, { items: [{ sku, name, stock: 1 }], queue, ...rules });
  return {
    join: (buyer, more) => api("POST", `${id}/purchases`, { buyer, items: [{ sku }], wait: true, ...more }),
    block: (buyer) => api("POST", `${id}/blocks`, { buyers: [buyer], blocked: true }),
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
    shop: document.querySelector("#shop:not([hidden])")?.href,
    colours: getComputedStyle(document.querySelector("main")).getPropertyValue("--on-accent"),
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
    const text = `${HOSTILE}"'</script>`;
    const queue = { title: text, message: text, checkoutUrl: "https://shop.example/pay" };
    const sale = await drop({ name: HOSTILE, opensAt: inMillis(50 * HOUR), queue });
    const ann = await sale.join("ann");
    await sale.restock(-1);
    const page = await visit(test, service.url + ann.waitUrl, PHONE);

    await arrivesAt(page, "You are in the draw", /The sale opens in\s+2 d CLOCK/);
    await sale.change({ opensAt: inMillis(60 * HOUR) });
    await arrivesAt(page, "The sale has been postponed", /still in the draw/);
    await sale.change({ paused: true });
    await arrivesAt(page, "The sale is paused", /still in the draw/);
    await sale.change({ opensAt: null, paused: false });
    await arrivesAt(page, "Sold out for now", /may still help[^]*Your lot in the draw: [0-9a-f]{12}/);
    await shows(page.locator("#title, #message, #items bdi"), [text, text, HOSTILE]);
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
    await wake(page);
    await heading(page, "We don’t know this link");
  });

  it("counts those ahead, and follows a missed turn and a late payment by itself", async (test) => {
    const { sale, holder, ann } = await nextInLine({ queue: { turnSeconds: 1 } });
    const bob = await sale.join("bob");
    // A link works with a slash at its end too.
    const page = await visit(test, `${service.url}${bob.waitUrl}/`, { ...PHONE, colorScheme: "dark" });

    await arrivesAt(page, "You are in the queue", /Ahead of you\s+1\s+Still unsold\s+1/);
    await sale.act("cancel", ann);
    await wake(page);
    await shows(page.locator("#ahead dd"), ["0"]);
    assert.match(await page.innerText("main"), /others are still at the checkout[^]*You joined after the draw/);
    await sale.act("cancel", holder);

    await heading(page, "You missed your turn");
    await arrivesAt(page, "You missed your turn", /You joined after the draw/);
    await sale.act("confirm", bob, { reacquire: true });
    await heading(page, "It’s yours");
  });

  it("says why a wait is long or has ended, and links back to the shop", async (test) => {
    const sale = await drop({ queue: { shopUrl: SHOP_URL } });
    const two = { items: [{ sku: "shoe", quantity: 2 }] };
    const page = await visit(test, `${service.url}/wait/none`, PHONE);
    const endings = {
      "This order was cancelled at the shop": (ann) => sale.act("cancel", ann),
      "The shop’s staff cancelled this order": ({ id }) => sale.act("cancel", { id }, { force: true }),
      "Your entry was removed": ({ buyer }) => sale.block(buyer),
      "Not this time": () => sale.change({ queue: { endsAt: inMillis(-1000) } }),
    };

    for (const [title, end] of Object.entries(endings)) {
      const ann = await sale.join(title, two);
      await page.goto(service.url + ann.waitUrl);
      await heading(page, "Not enough left for now");
      await end(ann);
      await arrivesAt(page, title);
      assert.equal((await reading(page)).shop, SHOP_URL);
    }
  });

  it("wears a pale or a dark accent readably, in light and dark, and changes its brand live", async (test) => {
    const sale = await drop({ queue: { checkoutUrl: `${SHOP_URL}pay`, shopUrl: SHOP_URL } });
    const ann = await sale.join("ann");

    for (const colorScheme of ["light", "dark"]) {
      const page = await visit(test, service.url + ann.waitUrl, { ...PHONE, colorScheme });
      for (const accent of ["#fff9c4", "#10132b"]) {
        await sale.change({ queue: { accent, message: accent } });
        await wake(page);
        await shows(page.locator("#message"), [accent]);
        await arrivesAt(page, "It’s your turn");
      }
    }
  });

  it("checks a weighted lot in the browser, and notices a swapped seed", async (test) => {
    const sale = await drop({ opensAt: inMillis(HOUR) });
    const { waitUrl } = await sale.join("अनिता", { weight: 20 });
    const proxy = await faultyProxy(test);
    const page = await visit(test, proxy.url + waitUrl, PHONE);
    const check = async (name, verdict) => {
      await page.fill("#name", name);
      await press(page, "Work out my lot");
      await eventually(async () => assert.match(await page.innerText("#verdict"), verdict));
    };

    assert.match(await page.innerText("#commitment code"), /^[0-9a-f]{64}$/);
    assert.equal(await page.isVisible("#seed"), false);
    await sale.change({ opensAt: null });
    await wake(page);
    await heading(page, "It’s your turn");
    await page.getByText("Check the draw").click();
    const status = await (await fetch(`${service.url}${waitUrl}/status`)).json();
    await check("अनिता ", new RegExp(`It checks out.* ${status.lot}$`));
    await check("Anita", /another lot/);
    assert.deepEqual(await presentationFaults(page), []);
    const seed = "0".repeat(32);
    const commitment = createHash("sha256").update(seed).digest("hex");
    proxy.answer(STATUS, { ...status, draw: { ...status.draw, seed, commitment } });
    await wake(page);
    await shows(page.locator("#seed code"), [seed]);
    await check("अनिता", /does not match/);
  });

  it("stops saying that items are reserved when the time runs out with no connection", async (test) => {
    const ann = await (await drop({ holdSeconds: 300 })).join("ann");
    const proxy = await faultyProxy(test);
    const page = await visit(test, proxy.url + ann.waitUrl);
    await heading(page, "It’s your turn");

    const offline = proxy.refuse(STATUS);
    // As after a phone has slept, when its stopwatch has stood still.
    await page.evaluate((later) => (Date.now = () => later), Date.now() + HOUR);

    await heading(page, "The time has run out");
    offline.end();
    await wake(page);
    await heading(page, "It’s your turn");
  });

  it("alerts a buyer at their turn in the ways that they chose", async (test) => {
    const { sale, holder, ann } = await nextInLine();
    const page = await visit(test, service.url + ann.waitUrl);
    await page.evaluate(() => {
      const alerts = (window.alerts = new Set());
      window.Notification = class {
        static requestPermission = async () => "granted";
        constructor(title) {
          alerts.add(title);
        }
      };
      OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => alerts.add("sound");
      navigator.wakeLock.request = async () => ({ released: false, release: () => alerts.add("may sleep") });
    });
    assert.match(await page.innerText("#advice"), /locked phone/);
    for (const box of await page.getByRole("checkbox").all()) await box.check();
    await page.evaluate(() => window.alerts.clear());

    await sale.act("cancel", holder);

    await heading(page, "It’s your turn");
    assert.deepEqual(await page.evaluate(() => [...window.alerts]), ["sound", "It’s your turn · Queue", "may sleep"]);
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
    assert.equal(await page.isVisible("#leave form"), false);
    const refused = proxy.refuse(/^POST/);
    await keys("Enter", "Tab", "Tab", "Enter");
    await notice(page, /did not get through/);
    const offline = proxy.refuse(STATUS);
    await notice(page, /did not get through.*No connection/);
    offline.end();
    await wake(page);
    await notice(page, /did not get through.*try again\.$/);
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

  it("works without its script, in the reader's language, and outlasts a proxy's error", async (test) => {
    const sale = await drop({ opensAt: inMillis(HOUR) });
    const ann = await sale.join("ann");
    const proxy = await faultyProxy(test);
    const broken = proxy.fail(/frame/);
    const page = await visit(test, proxy.url + ann.waitUrl, { javaScriptEnabled: false, locale: "de-DE" });
    const shown = page.frameLocator("iframe").frameLocator("iframe");

    await heading(shown, "Bad gateway");
    await sale.change({ opensAt: inMillis(2 * HOUR) });
    broken.end();
    await heading(shown, "Der Verkauf wurde verschoben");
    await shown.getByRole("link", { name: "Warteschlange verlassen" }).click();
    await page.getByText("wirklich aufgeben").waitFor();
    assert.equal(await page.locator("iframe, meta[http-equiv]").count(), 0, "nothing reloads the question");
    await press(page, "Ja, verlassen");

    await heading(page, "Sie haben die Warteschlange verlassen");
    assert.equal(await sale.status(ann), "cancelled");
  });

  it("without its script in another browser, reloads in one frame and revives that", async (test) => {
    const { ann } = await nextInLine();
    const page = await visit(test, service.url + ann.waitUrl, { javaScriptEnabled: false, userAgent: "Firefox/140" });
    const shown = page.frameLocator("iframe");

    await heading(shown, "You are in the queue");
    assert.equal(await shown.locator("meta[http-equiv]").getAttribute("content"), "10");
    assert.equal(await page.getAttribute("meta[http-equiv]", "content"), "120");
  });

  it("notifies through a service worker where a page may not, as on Android", async (test) => {
    const { sale, holder, ann } = await nextInLine();
    const page = await visit(test, service.url + ann.waitUrl);
    await page.evaluate(() => {
      window.Notification = Object.assign(() => {}, { requestPermission: async () => "granted" });
      ServiceWorkerRegistration.prototype.showNotification = (title) => (window.notified = title);
    });
    await page.getByLabel("Show a notification").check();

    await sale.act("cancel", holder);

    await eventually(async () => assert.equal(await page.evaluate(() => window.notified), "It’s your turn · Queue"));
  });
});
