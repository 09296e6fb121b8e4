package dev.stockade.store;

/** Whether a call's reply waits for the replicas. */
public enum Durability {
  /** No failover takes the reply back, as far as --wait-replicas asks. */
  DURABLE,
  /** For a read that may be out of date, or a write that may be lost or repeated at no cost. */
  IMMEDIATE
}
