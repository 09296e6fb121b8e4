import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { eventually } from "./expect.js";
import { freePort, startProcess } from "./process.js";

const BRAND = spawnSync("redis-server", ["--version"]).error ? "valkey" : "redis";

async function call(port, ...command) {
  return (await promisify(execFile)(`${BRAND}-cli`, ["-p", port, ...command])).stdout;
}

/** A master, two replicas and a Sentinel, as real processes. */
export async function startSentinel() {
  const folder = await mkdtemp(join(tmpdir(), "stockade-sentinel-"));
  const running = [];

  async function start(settings, ready, ...flags) {
    const port = await freePort();
    const file = join(folder, `${port}.conf`);
    await writeFile(file, [`port ${port}`, "bind 127.0.0.1", `dir ${folder}`, ...settings].join("\n"));
    running.push(await startProcess(`${BRAND}-server`, [file, ...flags], ready));
    return { port, stop: running.at(-1).stop };
  }

  const data = (name) => [`dbfilename ${name}.rdb`, 'save ""', "repl-diskless-sync-delay 0"];
  const master = await start(data("master"), /Ready to accept/);
  for (const name of ["one", "two"]) {
    await start([...data(name), `replicaof 127.0.0.1 ${master.port}`], /sync: Finished with success/);
  }
  const watching = [`sentinel monitor main 127.0.0.1 ${master.port} 1`, "sentinel down-after-milliseconds main 3000"];
  const sentinel = await start(watching, /\+monitor/, "--sentinel");
  await eventually(async () => {
    const replicas = await call(sentinel.port, "sentinel", "replicas", "main");
    assert.equal(replicas.match(/master-link-status\nok/g)?.length, 2);
  });
  return {
    url: `redis-sentinel://127.0.0.1:${sentinel.port}/main`,
    killMaster: () => master.stop("SIGKILL"),
    async stop() {
      await Promise.all(running.map((each) => each.stop("SIGKILL")));
      await rm(folder, { recursive: true });
    },
  };
}
