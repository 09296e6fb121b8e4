// The console's own parts, for its tests.
import { faultyProxy, open } from "../kit.js";

export const GERMAN = { locale: "de-DE", timezoneId: "Europe/Berlin" };

/** Opens the console behind a faulty proxy. */
export async function openBehindProxy(test, address, { url, ...options } = {}) {
  const proxy = await faultyProxy(test, url);
  return { proxy, page: await open(test, address, { ...options, url: proxy.url }) };
}

export function goTo(page, address) {
  return page.evaluate((hash) => (location.hash = hash), address);
}

/** Waits for an outcome at the foot of the window, and gives it. */
export async function outcome(page, text) {
  const entry = page.locator(".outcome", { hasText: text });
  await entry.waitFor();
  return entry;
}

/** Waits for a message in the page or its dialog. */
export function alerts(page, text) {
  return page.getByRole("alert").filter({ hasText: text }).waitFor();
}

/** Fills fields by their exact labels. */
export async function fill(within, values) {
  for (const [label, value] of Object.entries(values)) await within.getByLabel(label, { exact: true }).fill(value);
}

export const dialogOf = (page) => page.getByRole("dialog");
export const stateOf = (page) => page.locator(".title .badge:visible");
export const statusesOf = (page) => page.locator("tbody .state .badge");
export const skusOf = (page) => page.locator("td.name > bdi");
