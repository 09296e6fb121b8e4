package dev.stockade.bench.vertx;

import io.vertx.core.eventbus.Message;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.List;

/** A loaded purchase script, and how many replicas to wait for after each call. */
record Script(String sha, int replicas) {
  private static final List<String> KEYS =
      List.of("{s}stock", "{s}purchases", "{s}buyers", "{s}expiry", "{s}events");
  private static final int WAIT_MILLIS = 1000;

  List<Request> call(List<Message<Order>> orders) {
    Request request = Request.cmd(Command.EVALSHA).arg(sha).arg(KEYS.size());
    KEYS.forEach(request::arg);
    for (Message<Order> message : orders) {
      Order order = message.body();
      request
          .arg(order.id())
          .arg(order.token())
          .arg(order.buyer())
          .arg(order.sku())
          .arg(order.quantity());
    }
    return replicas == 0
        ? List.of(request)
        : List.of(request, Request.cmd(Command.WAIT).arg(replicas).arg(WAIT_MILLIS));
  }
}
