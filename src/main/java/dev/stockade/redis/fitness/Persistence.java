package dev.stockade.redis.fitness;

import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.ErrorReply;
import dev.stockade.redis.connection.Info;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.Map;

/** Whether a server has a write on its disk by the time it answers. */
public enum Persistence {
  ALWAYS("has every write on disk before it answers"),
  NO_FILE("has no append-only file"),
  DELAYED("does not run with appendfsync always"),
  PAUSED_BY_REWRITES("skips fsync during rewrites (no-appendfsync-on-rewrite yes)"),
  /** The file is on, but the server hides its settings. */
  UNKNOWN("does not show its appendfsync setting");

  private final String text;

  Persistence(String text) {
    this.text = text;
  }

  /**
   * Fails only if the connection does.
   *
   * @param before the last answer on this connection. A server that hid its settings is not asked
   *     again, since each refusal would land in its ACL log.
   */
  static Future<Persistence> of(Connection server, Info info, Persistence before) {
    if (!info.field("aof_enabled").equals("1")) {
      return Future.succeededFuture(NO_FILE);
    }
    if (before == UNKNOWN) {
      return Future.succeededFuture(UNKNOWN);
    }
    return server
        .send(Request.cmd(Command.CONFIG, "GET", "*appendfsync*"))
        .map(Persistence::fromSettings)
        .recover(
            cause ->
                cause instanceof ErrorReply
                    ? Future.succeededFuture(UNKNOWN)
                    : Future.failedFuture(cause));
  }

  private static Persistence fromSettings(Response pairs) {
    Map<String, String> settings = new HashMap<>();
    for (int i = 0; i + 1 < pairs.size(); i += 2) {
      settings.put(pairs.get(i).toString(), pairs.get(i + 1).toString());
    }
    return switch (settings.getOrDefault("appendfsync", "")) {
      case "" -> UNKNOWN;
      case "always" ->
          "yes".equals(settings.get("no-appendfsync-on-rewrite")) ? PAUSED_BY_REWRITES : ALWAYS;
      default -> DELAYED;
    };
  }

  /** A clause about the server. */
  String text() {
    return text;
  }
}
