// Buys as fast as it can, for ./dev bench node-client. Arguments: "client" or "fetch", the URL and a key.
// Each line of input, "SALE IN_FLIGHT MILLIS", is one turn, and is answered with the number of purchases.
/* global console, crypto, fetch, performance, process */
import { createInterface } from "node:readline";

const [way, url, key] = process.argv.slice(2);

// Loaded only when it is used, since undici would otherwise serve fetch too.
async function throughClient() {
  const { orThrow, Stockade } = await import("../../client-node/target/src/index.js");
  const stockade = new Stockade({ url, key });
  return async (sale, order) => orThrow(await stockade.sale(sale).buy(order));
}

async function throughFetch(sale, order) {
  const response = await fetch(`${url}/v1/sales/${sale}/purchases`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${key}`,
      "content-type": "application/json",
      "idempotency-key": crypto.randomUUID(),
    },
    body: JSON.stringify(order),
  });
  if (response.status !== 201) throw new Error(await response.text());
  return response.json();
}

const buy = way === "client" ? await throughClient() : throughFetch;

for await (const line of createInterface({ input: process.stdin })) {
  const [sale, inFlight, millis] = line.split(" ");
  const end = performance.now() + Number(millis);
  let buyers = 0;
  const keepBuying = async () => {
    while (performance.now() < end) await buy(sale, { buyer: `b${++buyers}`, items: [{ sku: sale, quantity: 1 }] });
  };
  await Promise.all(Array.from({ length: Number(inFlight) }, keepBuying));
  console.log(String(buyers));
}
