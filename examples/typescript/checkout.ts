import { orThrow, Stockade } from "stockade-client";

const stockade = new Stockade({
  url: process.env.STOCKADE_URL ?? "http://127.0.0.1:8080",
  key: process.env.STOCKADE_KEY,
});
const sale = stockade.sale("demo");
const order = crypto.randomUUID();

const hold = await sale.buy({ buyer: "ann", items: [{ sku: "shoe" }], reference: order }, { idempotencyKey: order });

if (hold.kind === "refused") {
  console.log(`Sorry: ${hold.problem.code}`); // such as sold-out
} else {
  const { id, token } = orThrow(hold);
  const paid = orThrow(await sale.confirm(id, { token, paymentReference: "pay-1", reacquire: true }));
  console.log(`Purchase ${paid.id} is ${paid.status}.`);
}
