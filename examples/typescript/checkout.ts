import createClient from "openapi-fetch";
import type { paths } from "./target/stockade.js";

const stockade = createClient<paths>({
  baseUrl: process.env.STOCKADE_URL ?? "http://127.0.0.1:8080",
  headers: { Authorization: `Bearer ${process.env.STOCKADE_KEY}` },
});
const sale = "demo";
const order = crypto.randomUUID();

const hold = await stockade.POST("/v1/sales/{sale}/purchases", {
  params: { path: { sale }, header: { "Idempotency-Key": order } },
  body: { buyer: "ann", items: [{ sku: "shoe" }], reference: order },
});

if (hold.error?.code === "sold-out" || hold.error?.code === "all-held") {
  console.log("Sorry, they have gone.");
} else if (hold.error) {
  throw new Error(hold.error.detail);
} else {
  const paid = await stockade.POST("/v1/sales/{sale}/purchases/{id}/confirm", {
    params: { path: { sale, id: hold.data.id } },
    body: { token: hold.data.token, paymentReference: "pay-1", reacquire: true },
  });
  if (paid.error) throw new Error(paid.error.detail);
  console.log(`Purchase ${paid.data.id} is ${paid.data.status}.`);
}
