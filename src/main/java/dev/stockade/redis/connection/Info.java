package dev.stockade.redis.connection;

import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;

/** A reply to INFO. */
public record Info(String text) {
  public static Future<Info> ask(Connection server, Object... sections) {
    return server
        .send(Request.cmd(Command.INFO, sections))
        .map(reply -> new Info(reply.toString()));
  }

  /** Empty if the server does not show it. */
  public String field(String name) {
    String label = "\n" + name + ":";
    int start = text.indexOf(label);
    return start < 0 ? "" : text.substring(start + label.length()).lines().findFirst().orElse("");
  }
}
