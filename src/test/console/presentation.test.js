import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { api, buy, confirm, createSale, open, presentationFaults, press, shows } from "./kit.js";
import { goTo, openBehindProxy, outcome } from "./kit/console.js";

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
        [`#/sales/${sale}/report`]: ".report td a",
        [`#/search?q=${id}`]: "td a",
      };
      for (const [address, loaded] of Object.entries(pages)) {
        await goTo(page, address);
        await page.locator(loaded).first().waitFor();
        assert.deepEqual(await presentationFaults(page), [], address);
      }
      for (const [opener, loaded] of Object.entries({
        History: ".history",
        Refund: "dialog input",
        Exchange: "dialog select",
      })) {
        await press(page, opener);
        await page.locator(loaded).first().waitFor();
        assert.deepEqual(await presentationFaults(page), [], opener);
        await page.keyboard.press("Escape");
      }
    });
  }

  const phone = SCREENS["a dark phone"];

  it("gives a held row a phone's width, and lets no second tap press the dialog", async (test) => {
    const sale = await createSale();
    const { id } = await buy(sale, "ann");
    const page = await open(test, `#/sales/${sale}/purchases`, phone);
    assert.ok((await page.locator("td[data-label=Details]").boundingBox()).width > 250);

    // In one task with the first tap, so that a busy machine cannot make the second one late.
    const reachable = await page.getByRole("button", { name: "Cancel" }).evaluate((cancel) => {
      cancel.click();
      return [...document.querySelectorAll("dialog button:not([hidden])")].map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === button;
      });
    });
    assert.deepEqual(reachable, [false, false]);
    await press(page, "Cancel purchase");
    await shows(page.locator("td.state > *"), ["Cancelled", "By staff"]);
    assert.equal((await api("GET", `${sale}/purchases/${id}`)).status, "cancelled");
  });

  it("keeps a lasting notice clear of a form's buttons", async (test) => {
    const { page, proxy } = await openBehindProxy(test, `#/sales/${await createSale()}`, phone);
    proxy.refuse(/PATCH/);
    await press(page, "Pause");
    const notice = await outcome(page, "may have been done");
    await goTo(page, "#/new");
    const create = page.getByRole("button", { name: "Create sale" });
    await create.focus();
    const { y, height } = await create.boundingBox();
    const box = await notice.boundingBox();
    assert.ok(y + height <= box.y && box.y + box.height <= phone.viewport.height, JSON.stringify([y, box]));
  });
});
