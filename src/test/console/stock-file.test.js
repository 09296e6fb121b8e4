import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, it } from "node:test";
import { HOSTILE, api, open, presentationFaults, press, shows, showsTotals } from "./kit.js";
import { alerts, fill, skusOf } from "./kit/console.js";

/** Opens the form, and gives a function that saves a file, always under one name, and chooses it. */
async function openChooser(test) {
  const folder = await mkdtemp(join(tmpdir(), "stockade-stock-"));
  test.after(() => rm(folder, { recursive: true }));
  const page = await open(test, "#/new");
  await page.getByLabel("From a CSV file").check();
  const input = page.locator("input[type=file]");
  async function choose(...rows) {
    await writeFile(join(folder, "stock.csv"), rows.join("\r\n"), "latin1");
    // A browser reports no change if the field still holds a file of that name, though the test's driver does.
    assert.equal(await input.inputValue(), "");
    await input.setInputFiles(join(folder, "stock.csv"));
  }
  return { page, choose };
}

describe("a stock file", { concurrency: true }, () => {
  it("has its bad row named, is read anew each time it is chosen, and is created as previewed", async (test) => {
    const { page, choose } = await openChooser(test);
    await choose("sku;qty", "", "shoe;1.5");
    await alerts(page, 'stock.csv: Row 3: stock "1.5" is not a whole number.');
    await choose("sku;qty", "shoe;15");
    await page.getByText("1 item, 15 units in all").waitFor();
    await choose("Spring", `SKU;Qty;${HOSTILE}`, "007;1500;x", `${HOSTILE};2;y`);
    await page.getByText("2 items, 1,502 units in all").waitFor();
    await page.getByText(`Ignored columns: ${HOSTILE}`).waitFor();
    await shows(skusOf(page), ["007", HOSTILE]);

    await fill(page, { "Sale id": "from-file", "Limit per buyer": "3" });
    await page.getByLabel("Give out turns from a queue").check();
    await fill(page, { "Turn, in seconds": "45" });
    await press(page, "Create sale");
    await showsTotals(page, "1,502", "0", "0");
    const { limitPerBuyer, queue } = await api("GET", "from-file");
    assert.deepEqual([limitPerBuyer, queue.turnSeconds], [3, 45]);
  });

  it("offers its locations to choose from, and an encoding where their names are garbled", async (test) => {
    const { page, choose } = await openChooser(test);
    const location = page.getByLabel("Location", { exact: true });
    await choose("SKU,Location,Stock", "shoe,Zürich,12", "shoe,Genève,3", "hat,Genève,4");
    await alerts(page, "Choose the file's text encoding.");
    await location.selectOption({ index: 1 });
    await alerts(page, "is not UTF-8");
    await page.getByLabel("Text encoding").selectOption("windows-1252");
    await shows(location.locator("option"), ["All", "Zürich", "Genève"]);
    await alerts(page, "Choose one below.");
    await location.selectOption("Genève");
    await page.getByText("2 items, 7 units in all").waitFor();
    await location.selectOption("Zürich");
    await page.getByText("1 item, 12 units in all").waitFor();
    await fill(page, { "Sale id": "zurich" });
    await press(page, "Create sale");
    await showsTotals(page, "12", "0", "0");
  });

  it("shows the columns taken and the rows skipped, and takes other choices after a refusal", async (test) => {
    const { page, choose } = await openChooser(test);
    await choose(
      "Handle,Title,SKU,Location,Available,On hand",
      "court,Court,COURT-41,Main,12,14",
      "court,Court,COURT-41,Outlet,3,3",
      "cap,Cap,MÜTZE,Main,5,6",
      "gift,Gift card,,Main,,",
    );
    await alerts(page, "encoding");
    await page.getByLabel("Text encoding").selectOption("windows-1252");
    await alerts(page, "for another Location. Choose one below.");
    await press(page, "Keep only some rows");
    await page.getByLabel("Keep only rows whose").selectOption("Location");
    await fill(page, { Is: "Main" });
    await page.getByText("2 items, 17 units in all").waitFor();
    await shows(page.locator(".columns option:checked"), [
      "Western European (Windows)",
      "All",
      "SKU (automatic)",
      "Available (automatic)",
      "None (automatic)",
      "Title (automatic)",
    ]);
    await shows(page.locator("td[data-label=Name]"), ["Court", "Cap"]);
    await page
      .getByRole("listitem")
      .filter({ hasText: /^Row 5: / })
      .waitFor();
    assert.deepEqual(await presentationFaults(page), []);

    await page.getByLabel("Name column").selectOption("None");
    await page.getByLabel("Stock column").selectOption("On hand");
    await page.getByText("2 items, 20 units in all").waitFor();
    await fill(page, { "Sale id": "by-location" });
    await press(page, "Create sale");
    await showsTotals(page, "20", "0", "0");
    await shows(skusOf(page), ["COURT-41", "MÜTZE"]);
  });
});
