package dev.stockade.redis.replication;

import io.vertx.core.Future;
import io.vertx.redis.client.Response;

/** One attempt at a call whose reply counts only once the replicas have what it wrote or read. */
public interface Write {
  /** Ends the call if it is too late to begin. True if it is over. */
  boolean giveUpIfLate();

  /**
   * Sends the call.
   *
   * @param marked whether it also writes the replication marker, so that WAIT covers even a read
   */
  Future<Response> send(boolean marked);

  /** Writes the marker alone, to where the call would go. */
  Future<Response> probe();

  void answered(Response reply);

  /** The script ran, but its replicas may not have what it wrote or read. */
  void unconfirmed();

  void notSent(String reason);

  void failed(Throwable cause);
}
