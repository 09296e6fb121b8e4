import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ADMIN_KEY, createSale, press, service, visit } from "./kit.js";

describe("/docs", () => {
  it("renders the API's description in Swagger UI, which can call the service", async (test) => {
    const sale = await createSale();
    const page = await visit(test, `${service.url}/docs`);
    await page.getByRole("heading", { name: /^Stockade/ }).waitFor();

    await press(page.locator(".scheme-container"), "Authorize");
    const adminKey = page.locator(".auth-container", { hasText: /adminKey/ }).last();
    await adminKey.getByRole("textbox").pressSequentially(ADMIN_KEY);
    await adminKey.getByRole("button", { name: "Apply credentials" }).click();
    await press(adminKey, "Close");

    const listing = page.locator('.opblock-get:has([data-path="/v1/sales"])');
    await listing.locator(".opblock-summary-control").click();
    await press(listing, "Try it out");
    await press(listing, "Execute");
    await listing.locator(".live-responses-table", { hasText: `"${sale}"` }).waitFor();
    assert.equal(await page.locator(".errors-wrapper").count(), 0);
  });
});
