// Runs the named test files, or every one in this folder, in one process: they share a service and a browser.
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { after, before } from "node:test";
import { start, stop } from "./kit.js";

const named = process.argv.slice(2).map((name) => `${basename(name, ".test.js")}.test.js`);
const all = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".test.js"));

before(start);
after(stop);

for (const name of named.length > 0 ? named : all) await import(`./${name}`);
