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
  const java = spawn("java", [...jvm, "--http-port", "0", "--data-dir", data, ...flags]);
  const exited = once(java, "exit");
  const log = [];
  const url = await new Promise((resolve, reject) => {
    for (const input of [java.stdout, java.stderr]) {
      createInterface({ input }).on("line", (line) => {
        log.push(line);
        const [address] = line.match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
        if (address) resolve(address);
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
