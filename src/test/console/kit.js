import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { startService } from "./service.js";

export const ADMIN_KEY = "admin-key-for-the-console-tests";
export const SHOP_KEY = "shop-key-for-the-console-tests";
export const HOSTILE = "<img src=x onerror=alert(1)>";
const PATIENCE_MILLIS = 30_000;

let service;
let browser;
let sales = 0;

export async function start() {
  const starting = [
    startService("--admin-keys", ADMIN_KEY, "--shop-keys", SHOP_KEY).then((started) => (service = started)),
    chromium.launch({ executablePath: process.env.CHROMIUM }).then((started) => (browser = started)),
  ];
  // Both settle first, so that `stop` ends the one that did start.
  await Promise.allSettled(starting);
  await Promise.all(starting);
}

export async function stop() {
  await Promise.all([browser?.close(), service?.stop()]);
}

/** Calls the API under /v1/sales, and expects success. */
export async function api(method, path, body) {
  const response = await fetch(`${service.url}/v1/sales/${path}`, {
    method,
    headers: { Authorization: `Bearer ${ADMIN_KEY}` },
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  assert.ok(response.ok, text);
  return text && JSON.parse(text);
}

export async function createSale(definition = { items: [{ sku: "shoe", stock: 100 }] }) {
  return (await api("PUT", `sale-${++sales}`, definition)).id;
}

export function buy(sale, buyer, quantity = 1, sku = "shoe") {
  return api("POST", `${sale}/purchases`, { buyer, items: [{ sku, quantity }] });
}

export function confirm({ sale, id, token }) {
  return api("POST", `${sale}/purchases/${id}/confirm`, { token });
}

/**
 * Opens `path` and `address`, signed in unless `key` is null. The test fails if the page throws,
 * breaks its Content-Security-Policy, shows an alert or asks another host for anything.
 */
export async function open(test, address, { path = "/console", key = ADMIN_KEY, url = service.url, ...options } = {}) {
  const context = await browser.newContext({ locale: "en-US", timezoneId: "Asia/Singapore", ...options });
  context.setDefaultTimeout(PATIENCE_MILLIS);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`alert: ${dialog.message()}`));
  page.on("request", (request) => new URL(request.url()).origin === url || faults.push(request.url()));
  await page.exposeFunction("reportViolation", (directive) => faults.push(`policy: ${directive}`));
  await page.addInitScript((adminKey) => {
    addEventListener("securitypolicyviolation", (event) => window.reportViolation(event.violatedDirective));
    if (adminKey) sessionStorage.setItem("stockade-admin-key", adminKey);
  }, key);
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + path + address);
  return page;
}

/** Runs `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MILLIS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

export function shows(locator, expected) {
  return eventually(async () => assert.deepEqual(await locator.allInnerTexts(), expected));
}

/** Waits for the sale's available, held and sold. */
export function showsTotals(page, ...expected) {
  return shows(page.locator(".tile:not(.taken) .value"), expected);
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

/** Lets the next matching request reach the service, but loses its answer. */
export function loseNextAnswer(page, pattern) {
  const lose = async (route) => {
    await route.fetch();
    await route.abort();
  };
  return page.route(pattern, lose, { times: 1 });
}
