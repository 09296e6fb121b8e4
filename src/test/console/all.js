// One process runs every suite, so that they share one service and one browser.
import { after, before } from "node:test";
import { start, stop } from "./kit.js";

before(start);
after(stop);

await import("./access.test.js");
await import("./create.test.js");
await import("./live.test.js");
await import("./purchases.test.js");
await import("./presentation.test.js");
await import("./docs.test.js");
