export { Stockade, type Settings } from "./stockade.js";
export type { Sale, CallOptions } from "./sale.js";
export { orThrow, StockadeError, type Outcome, type Problem } from "./outcome.js";
export { mustGiveBack } from "./payments.js";
export { InvalidWebhookError, WebhookVerifier, type Webhook } from "./webhooks.js";
export type { Event, Order, Purchase, Receipt, Schemas } from "./types.js";
export type { components, operations, paths } from "./openapi.js";
