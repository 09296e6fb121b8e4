import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Runs the built jar with a Redis of its own, on a free port. */
export async function startService(...flags) {
  const data = await mkdtemp(join(tmpdir(), "stockade-console-"));
  const jvm = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", "target/stockade.jar"];
  // The timeout is long, so that a busy machine does not show up as a 503.
  const usual = ["--http-port", "0", "--data-dir", data, "--request-timeout-millis", "30000"];
  const java = spawn("java", [...jvm, ...usual, ...flags]);
  const exited = once(java, "exit");
  const log = [];
  const url = await new Promise((resolve, reject) => {
    for (const input of [java.stdout, java.stderr]) {
      createInterface({ input }).on("line", (line) => {
        log.push(line);
        if (line.endsWith(" Ready")) resolve(log.join().match(/http:\/\/127\.0\.0\.1:\d+/)[0]);
      });
    }
    exited.then(() => reject(new Error(`The service ended:\n${log.join("\n")}`)), reject);
  });
  return {
    url,
    async stop() {
      java.kill();
      await exited;
      await rm(data, { recursive: true });
    },
  };
}
