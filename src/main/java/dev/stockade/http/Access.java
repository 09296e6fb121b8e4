package dev.stockade.http;

/** What a route asks of a caller, or what a caller has. Each level includes those before it. */
enum Access {
  ANYONE,
  SHOP,
  ADMIN
}
