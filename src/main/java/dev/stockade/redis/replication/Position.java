package dev.stockade.redis.replication;

import dev.stockade.redis.connection.Info;

/** How far a server has come in a history of writes. A promotion begins a new history. */
record Position(String history, long offset) {
  static Position of(Info replication) {
    return new Position(
        replication.field("master_replid"),
        Long.parseLong(replication.field("master_repl_offset")));
  }

  boolean includes(Position write) {
    return !history.isEmpty() && history.equals(write.history) && offset >= write.offset;
  }
}
