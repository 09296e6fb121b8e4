import assert from "node:assert/strict";
import { mkdtemp, readFile, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { PATIENCE_MILLIS, eventually } from "./expect.js";

/** "chromium" or "firefox". */
export const BROWSER = process.env.TEST_BROWSER ?? "chromium";

// Playwright turns updates and telemetry off in both.
const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] }),
  // This channel is a stock Firefox, driven over WebDriver BiDi. It ignores `colorScheme`, and its `fill` only sets
  // the value and fires "input": where more matters, use `pressSequentially`.
  // Playwright 1.66 sends it a command that Firefox ESR 153 lacks, so try both before an upgrade.
  firefox: (downloadsPath) =>
    firefox.launch({
      channel: "moz-firefox",
      downloadsPath,
      executablePath: process.env.FIREFOX,
      firefoxUserPrefs: {
        // A process for each page would cost more than most tests do.
        "fission.autostart": false,
        "dom.ipc.processCount": 1,
        "network.captive-portal-service.enabled": false,
        "dom.push.connection.enabled": false,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
      },
    }),
};

export async function launchBrowser() {
  const downloads = await mkdtemp(join(tmpdir(), "stockade-downloads-"));
  const browser = await LAUNCHERS[BROWSER](downloads);
  return {
    newPage: (test, origins, options) => watchedPage(browser, downloads, test, origins, options),
    /** Waits for the browser to have saved a file of this name, and gives its text. */
    downloaded: (name) =>
      eventually(async () => (await readFile(join(downloads, name), "utf8")) || assert.fail(`${name} is empty`)),
    downloads: () => readdir(downloads),
    async close() {
      await browser.close();
      await rm(downloads, { recursive: true });
    },
  };
}

async function textOf(context) {
  const text = await context.pages()[0]?.locator("body").innerText();
  return text?.replace(/\s+/g, " ").slice(0, 2000);
}

/**
 * A blank page with storage of its own, which closes with the test. The test fails if the page throws, breaks its
 * Content-Security-Policy, shows an alert or asks for anything outside `origins`.
 */
async function watchedPage(browser, downloads, test, origins, options) {
  const context = await browser.newContext({ locale: "en-US", timezoneId: "Asia/Singapore", ...options });
  context.setDefaultTimeout(PATIENCE_MILLIS);
  const faults = [];
  test.after(async () => {
    if (!test.passed) test.diagnostic(`The page said: ${await textOf(context)}`);
    await context.close();
    assert.deepEqual(faults, []);
  });
  await context.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) => console.error(`policy: ${event.violatedDirective}`)),
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().startsWith("policy: ") && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(`alert: ${dialog.message()}`));
  page.on("request", (request) => origins.includes(new URL(request.url()).origin) || faults.push(request.url()));
  // Firefox saves a file under its own name, and Chromium does not.
  if (BROWSER === "chromium") page.on("download", (file) => file.saveAs(join(downloads, file.suggestedFilename())));
  return page;
}
