import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

/** Runs a program, and resolves to `{log, stop(signal)}` once it has printed a line that matches `ready`. */
export async function startProcess(command, args, ready, options = {}) {
  const child = spawn(command, args, options);
  const exited = once(child, "exit");
  const log = [];
  await new Promise((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        log.push(line);
        if (ready.test(line)) resolve();
      });
    }
    exited.then(() => reject(new Error(`${command} ended:\n${log.join("\n")}`)), reject);
  });
  return {
    log,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
