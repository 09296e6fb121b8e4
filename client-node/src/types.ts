// Short names for the types that are generated from openapi.yaml.
import type { components, paths } from "./openapi.js";

export type Schemas = components["schemas"];
export type Order = Schemas["Order"];
export type Receipt = Schemas["Receipt"];
export type Purchase = Schemas["PlacedPurchase"];
export type Event = Schemas["Event"];

type Json<T> = { content: { "application/json": T } };

/** The body of a route's POST. */
export type BodyOf<P extends keyof paths> = paths[P] extends { post: { requestBody: Json<infer B> } } ? B : never;

/** The body of the 200 that answers a route's POST. */
export type AnswerOf<P extends keyof paths> = paths[P] extends { post: { responses: { 200: Json<infer A> } } }
  ? A
  : never;

type OfPurchase<Name extends string> = `/v1/sales/{sale}/purchases/{id}/${Name}`;
type NameIn<P> = P extends OfPurchase<infer Name> ? Name : never;

/** The name of something that can be done to a purchase, such as `confirm`. */
export type ActionName = NameIn<keyof paths>;
export type ActionPath<Name extends ActionName> = OfPurchase<Name> & keyof paths;
