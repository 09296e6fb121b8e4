package dev.stockade.bench.lab;

/** The server in which a way of selling keeps its stock. */
public sealed interface Store permits RedisServer, Postgres {
  int port();

  /** Removes every sale. */
  void flush();

  /** Starts a replica with the same settings, which reaches this server on that port. */
  Store newReplica(Lab lab, int masterPort);

  /** Returns once a replica has everything written so far. */
  void awaitReplica();

  /** Makes this replica a master. */
  void promote();

  void kill();

  /** Gives it a replica, and returns once that has caught up. */
  default void replicate(Lab lab) {
    newReplica(lab, port());
    awaitReplica();
  }
}
