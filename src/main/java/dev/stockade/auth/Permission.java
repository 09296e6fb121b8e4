package dev.stockade.auth;

/** What a route asks of its caller. {@link Role} says who has which. */
public enum Permission {
  /** Needs no key. */
  NONE,
  /** Needs no key, and serves any site's pages: any secret is a ticket or a pass. */
  PUBLIC,
  /** Any key will do, whatever its prefixes. A batch then checks each of its entries. */
  IDENTIFY,
  /** Reading one sale or one purchase by its id. */
  READ_ONE,
  /** Listings, search, history, the feed, the audit and the export. None of them shows a token. */
  READ_ALL,
  /** Making a purchase, finding it with its token, changing it and confirming it. */
  BUY,
  /** Cancelling, extending and refunding a purchase. */
  AMEND,
  /** Sending {@code force} in place of a token, on a route that the caller may use. */
  FORCE,
  /** Creating, changing and deleting sales. */
  MANAGE,
  LOCK,
  METRICS
}
