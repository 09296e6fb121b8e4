import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startProcess } from "./process.js";

export const ADMIN_KEY = "admin-key-for-the-console-tests";
export const SHOP_KEY = "shop-key-for-the-console-tests";
export const READER_KEY = "reader-key-for-the-console-tests";
export const SUPPORT_KEY = "support-key-for-the-console-tests";
const STAFF = `warehouse:reader:${READER_KEY},ann:support:${SUPPORT_KEY}`;
export const KEY_FLAGS = ["--admin-keys", ADMIN_KEY, "--shop-keys", SHOP_KEY, "--keys", STAFF];

const JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", "target/stockade.jar"];
// The timeout is long, so that a busy machine does not show up as a 503. Flags win over these.
const USUAL = { STOCKADE_REQUEST_TIMEOUT_MILLIS: "30000", STOCKADE_WARM_UP_SECONDS: "0" };

/**
 * Runs the built jar on a free port, with a Redis of its own unless `flags` name one.
 * `halt` stops it, and `resume` starts it again on the same port with the same data.
 */
export async function startService(...flags) {
  const data = await mkdtemp(join(tmpdir(), "stockade-console-"));
  const run = (port) =>
    startProcess("java", [...JVM, "--http-port", port, "--data-dir", data, ...flags], / Ready$/, {
      env: { ...process.env, ...USUAL },
    });
  let java = await run("0");
  const [url, port] = java.log.join().match(/http:\/\/127\.0\.0\.1:(\d+)/);
  return {
    url,
    /** Calls the API under /v1/sales, and expects success. */
    async api(method, path, body, headers = {}) {
      const response = await fetch(`${url}/v1/sales/${path}`, {
        method,
        headers: { Authorization: `Bearer ${ADMIN_KEY}`, ...headers },
        body: body && JSON.stringify(body),
      });
      const text = await response.text();
      assert.ok(response.ok, text);
      return text && JSON.parse(text);
    },
    halt: () => java.stop(),
    async resume() {
      java = await run(port);
    },
    async stop() {
      await java.stop();
      await rm(data, { recursive: true });
    },
  };
}
