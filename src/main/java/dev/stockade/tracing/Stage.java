package dev.stockade.tracing;

/** Something that a request waits for. */
public enum Stage {
  /** Its turn to go to Redis together with other requests. */
  BATCH_WAIT("wait for batch"),
  /** Redis's reply, with any reconnecting and repeating. */
  REDIS("redis"),
  /** Replicas to confirm its write, or the writes before it. */
  REPLICAS("wait for replicas");

  final String spanName;

  Stage(String spanName) {
    this.spanName = spanName;
  }
}
