// Compiled, never run: what the package's types must accept and refuse, also when openapi-fetch uses them.
import type { Client } from "openapi-fetch";
import type { components, paths } from "stockade-client";

type Schemas = components["schemas"];
declare const stockade: Client<paths>;
const params = { path: { sale: "drop" } };
const ofPurchase = { path: { sale: "drop", id: "id" } };

// Nothing that has a default is required.
await stockade.PUT("/v1/sales/{sale}", {
  params,
  body: { items: [{ sku: "adult", stock: 1, uses: [{ sku: "floor" }] }], queue: {} },
});
await stockade.PATCH("/v1/sales/{sale}", { params, body: { queue: null } });
await stockade.POST("/v1/sales/{sale}/stock-changes", { params, body: { items: [{ sku: "shoe", delta: 1 }] } });
await stockade.POST("/v1/sales/{sale}/purchases/{id}/confirm", { params: ofPurchase, body: { token: "secret" } });
await stockade.POST("/v1/locks/{name}/acquire", { params: { path: { name: "payouts" } }, body: {} });
// @ts-expect-error A line needs its SKU.
await stockade.POST("/v1/sales/{sale}/purchases", { params, body: { items: [{ quantity: 1 }] } });

// A listing is an object.
const listing = await stockade.GET("/v1/sales/{sale}/purchases", { params });
listing.data?.purchases satisfies Schemas["Purchase"][] | undefined;

// A code is one of the codes.
"others-waiting" satisfies Schemas["Problem"]["code"];
// @ts-expect-error Misspelt.
"soldout" satisfies Schemas["Problem"]["code"];

// A sale may have no queue, and an event's type says what else it has.
null satisfies Schemas["Sale"]["queue"];
declare const sale: Schemas["Sale"];
sale.queue?.waiting satisfies number | undefined;
sale.queue?.turnSeconds satisfies number | undefined;
declare const event: Schemas["Event"];
if (event.type === "purchase-exchanged") event.previousItems?.[0]?.sku satisfies string | undefined;
if (event.type === "queue-drawn") event.seed satisfies string;
if (event.type === "purchase-held") event.purchase.id satisfies string;
