import { describe, it } from "node:test";
import { api, press, shows } from "./kit.js";
import { fill, openBehindProxy } from "./kit/console.js";

describe("the list of sales", () => {
  it("keeps its page and its search, dates a scheduled sale, and names one that it cannot read", async (test) => {
    const ids = Array.from({ length: 27 }, (_, index) => `0-listed-${10 + index}`);
    const definition = { items: [{ sku: "shoe", stock: 1 }], opensAt: "2099-01-01T02:00:00Z" };
    await Promise.all(ids.map((id) => api("PUT", id, definition)));
    test.after(() => Promise.all(ids.map((id) => api("DELETE", id))));
    const { page, proxy } = await openBehindProxy(test, "");
    const first = page.locator("td.name a").first();
    await shows(page.locator("td.wide small").first(), ["Jan 1, 2099, 10:00"]);
    await press(page, "Next");
    await page.getByRole("link", { name: ids[26] }).click();
    await page.getByText("Opens Jan 1, 2099, 10:00").waitFor();
    await page.getByRole("link", { name: "Sales", exact: true }).click();
    await page.getByText("Page 2").waitFor();
    await page.getByRole("link", { name: "New sale" }).click();
    await page.getByRole("link", { name: "Back" }).click();
    await page.getByText("Page 2").waitFor();
    await page.reload();
    await shows(first, [ids[25]]);
    await press(page, "Previous");
    await shows(first, [ids[0]]);

    await fill(page, { "Find a sale": "LISTED-36" });
    await shows(page.locator("td.name a"), [ids[26]]);

    proxy.answer(/GET \/v1\/sales\?/, { sales: [], unreadable: ["listed-36-of-tomorrow"], next: null });
    await shows(page.locator("td.name, td.state"), ["listed-36-of-tomorrow", "Unreadable"]);
  });
});
