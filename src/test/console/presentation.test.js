import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { buy, confirm, createSale, open, presentationFaults, press } from "./kit.js";
import { goTo } from "./kit/console.js";

const SCREENS = {
  "a light desktop": { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  "a dark phone": { colorScheme: "dark", viewport: { width: 360, height: 740 } },
};

describe("presentation", { concurrency: true }, () => {
  for (const [name, screen] of Object.entries(SCREENS)) {
    it(`every page fits ${name} and passes axe's accessibility rules`, async (test) => {
      const long = "x".repeat(255);
      const sale = await createSale({
        items: [
          { sku: long, stock: 1e12 },
          { sku: "set", stock: 1, uses: [{ sku: long }] },
        ],
        queue: { title: long },
      });
      const { id } = await confirm(await buy(sale, long, 1, long));
      await buy(sale, "ann", 1, long);
      const page = await open(test, "", screen);
      const pages = {
        "#/": "td.progress",
        "#/new": ".item",
        [`#/sales/${sale}`]: ".events li",
        [`#/sales/${sale}/purchases`]: "td .id",
        [`#/search?q=${id}`]: "td a",
      };
      for (const [address, loaded] of Object.entries(pages)) {
        await goTo(page, address);
        await page.locator(loaded).first().waitFor();
        assert.deepEqual(await presentationFaults(page), [], address);
      }
      for (const [opener, loaded] of Object.entries({ History: ".history", Refund: "dialog input" })) {
        await press(page, opener);
        await page.locator(loaded).first().waitFor();
        assert.deepEqual(await presentationFaults(page), [], opener);
        await page.keyboard.press("Escape");
      }
    });
  }
});
