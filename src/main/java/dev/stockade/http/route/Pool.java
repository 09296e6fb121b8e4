package dev.stockade.http.route;

/** The slots that a route's requests compete for. A flood in one pool leaves the others free. */
public enum Pool {
  /** Probes, scrapes and files: they must be answered when the service is at its busiest. */
  NONE,
  /** Changes, locks, and reads of one record. */
  ORDINARY,
  /** Batches. Only their bytes count here: each entry takes a slot in its own route's pool. */
  BATCHES,
  /** Reads whose cost grows with a sale or with the number of sales. They share and take turns. */
  HEAVY_READS,
  /** Joins with a pass and the waiting page's requests, which need no key. */
  PUBLIC
}
