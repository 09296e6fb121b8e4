package dev.stockade.bench.vertx;

import io.vertx.core.eventbus.Message;
import io.vertx.redis.client.RedisConnection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Sends the orders that queued during one script call as the next call. */
final class Batcher {
  private static final int LARGEST_BATCH = 256;

  private final Deque<Message<Order>> queue = new ArrayDeque<>();
  private final RedisConnection connection;
  private final Script script;
  private boolean busy;

  Batcher(RedisConnection connection, Script script) {
    this.connection = connection;
    this.script = script;
  }

  void add(Message<Order> order) {
    queue.add(order);
    flush();
  }

  private void flush() {
    if (busy || queue.isEmpty()) {
      return;
    }
    busy = true;
    List<Message<Order>> batch = new ArrayList<>();
    while (batch.size() < LARGEST_BATCH && !queue.isEmpty()) {
      batch.add(queue.remove());
    }
    connection
        .batch(script.call(batch))
        .onComplete(
            result -> {
              // Redis works on the next batch while this one is answered.
              busy = false;
              flush();
              for (int i = 0; i < batch.size(); i++) {
                if (result.succeeded()) {
                  batch.get(i).reply(result.result().get(0).get(i).toLong());
                } else {
                  batch.get(i).fail(1, result.cause().toString());
                }
              }
            });
  }
}
