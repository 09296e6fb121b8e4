import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";

export const PATIENCE_MILLIS = Number(process.env.PATIENCE_MILLIS ?? 40_000);

/** Runs `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MILLIS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** Waits until the elements of `locator` have exactly these texts. */
export function shows(locator, expected) {
  return eventually(async () => assert.deepEqual(await locator.allInnerTexts(), expected));
}

/** The accessibility rules that the page breaks, and whether it is wider than the screen. */
export async function presentationFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${axe.source};0`);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`));
    return document.documentElement.scrollWidth > innerWidth ? [...faults, "wider than the screen"] : faults;
  });
}
