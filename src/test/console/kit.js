// What a browser test imports. Every file of a run shares one browser and one service.
import { launchBrowser } from "./kit/browser.js";
import { shows } from "./kit/expect.js";
import { startProxy } from "./kit/proxy.js";
import { ADMIN_KEY, KEY_FLAGS, startService } from "./kit/service.js";

export { BROWSER } from "./kit/browser.js";
export { eventually, presentationFaults, shows } from "./kit/expect.js";
export { freePort, startProcess } from "./kit/process.js";
export { ADMIN_KEY, KEY_FLAGS, READER_KEY, SHOP_KEY, SUPPORT_KEY, startService } from "./kit/service.js";

export const HOSTILE = "<img src=x onerror=alert(1)>";

/** The shared service. A test that halts one, or needs other flags, starts its own. */
export let service;
let browser;
let sales = 0;

export async function start() {
  const starting = [
    startService(...KEY_FLAGS).then((started) => (service = started)),
    launchBrowser().then((started) => (browser = started)),
  ];
  // Both settle first, so that `stop` ends the one that did start.
  await Promise.allSettled(starting);
  await Promise.all(starting);
}

export async function stop() {
  await Promise.all([browser?.close(), service?.stop()]);
}

/** Calls the shared service under /v1/sales, and expects success. */
export function api(method, path, body, headers) {
  return service.api(method, path, body, headers);
}

export async function createSale(definition = {}) {
  return (await api("PUT", `sale-${++sales}`, { items: [{ sku: "shoe", stock: 100 }], ...definition })).id;
}

export function buy(sale, buyer, quantity = 1, sku = "shoe") {
  return api("POST", `${sale}/purchases`, { buyer, items: [{ sku, quantity }] });
}

export function confirm({ sale, id, token }) {
  return api("POST", `${sale}/purchases/${id}/confirm`, { token });
}

/** A proxy that loses, delays and hangs answers on request: see kit/proxy.js. */
export function faultyProxy(test, target = service.url) {
  return startProxy(test, target);
}

/** Opens any page. It may ask only its own origin and `origins`; the other options are Playwright's for a context. */
export async function visit(test, url, { origins = [], ...options } = {}) {
  const page = await browser.newPage(test, [new URL(url).origin, ...origins], options);
  await page.goto(url);
  return page;
}

/** Opens the console at `address`, signed in unless `key` is null. */
export async function open(test, address, { key = ADMIN_KEY, url = service.url, ...options } = {}) {
  const page = await browser.newPage(test, [url], options);
  // The blank page that comes first has no storage.
  if (key) await page.addInitScript((text) => origin !== "null" && sessionStorage.setItem("stockade-key", text), key);
  await page.goto(`${url}/console${address}`);
  return page;
}

export function downloaded(name) {
  return browser.downloaded(name);
}

/** The names of the files that the browser has saved, of those that start with `prefix`. */
export async function downloads(prefix) {
  return (await browser.downloads()).filter((name) => name.startsWith(prefix));
}

/** Waits for the sale's available, held and sold. */
export function showsTotals(page, ...expected) {
  return shows(page.locator(".totals .tile:not(.taken) .value"), expected);
}

export function press(within, name) {
  return within.getByRole("button", { name, exact: true }).click();
}

/** Types into the field that has the focus and those after it, as someone without a mouse does. */
export async function typeFields(page, ...texts) {
  for (const text of texts) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
}
