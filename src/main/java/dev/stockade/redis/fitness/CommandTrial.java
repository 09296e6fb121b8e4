package dev.stockade.redis.fitness;

import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.ErrorReply;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs each command that Stockade's scripts use, on scratch keys, to see which are refused. */
public final class CommandTrial {
  /** {@code @} stands for the scratch key. The last lines remove what the others wrote. */
  static final List<String> COMMANDS =
      """
      EVALSHA 0000000000000000000000000000000000000000 0
      HSET @h f 1
      HSETNX @h f 1
      HINCRBY @h f 1
      HGET @h f
      HMGET @h f
      HGETALL @h
      HEXISTS @h f
      HLEN @h
      HKEYS @h
      HVALS @h
      HSCAN @h 0
      HDEL @h f
      RPUSH @l m
      LTRIM @l 0 -1
      LRANGE @l 0 0
      LLEN @l
      ZADD @z 0 m
      ZRANGE @z 0 0
      ZCOUNT @z 0 0
      ZRANK @z m
      ZLEXCOUNT @z - +
      ZREM @z m
      ZREMRANGEBYRANK @z 0 0
      XADD @x 1-1 f 1
      XRANGE @x - +
      SET @s 1
      APPEND @s 1
      GET @s
      PEXPIRE @s 1000
      PTTL @s
      EXISTS @s
      PUBLISH @ m
      UNLINK @h @l @z @s @x
      DEL @h @l @z @s @x
      """
          .lines()
          .toList();

  // These name the command that they refuse. Any other kind refuses all writes alike.
  private static final Set<String> PER_COMMAND = Set.of("NOPERM", "ERR");

  private CommandTrial() {}

  /** One finding for each distinct refusal. It fails only if the connection does. */
  public static Future<List<Finding>> run(Connection server, String scratchKey) {
    List<Future<Response>> replies =
        COMMANDS.stream().map(line -> server.send(request(line.replace("@", scratchKey)))).toList();
    return Future.join(replies)
        .transform(
            all -> {
              Map<String, Finding> refusals = new LinkedHashMap<>();
              for (int i = 0; i < replies.size(); i++) {
                Future<Response> reply = replies.get(i);
                if (reply.cause() instanceof ErrorReply error) {
                  String cause = PER_COMMAND.contains(error.kind()) ? error.line() : error.kind();
                  refusals.putIfAbsent(cause, explain(COMMANDS.get(i), error));
                } else if (reply.failed()) {
                  return Future.failedFuture(reply.cause());
                }
              }
              refusals.remove("NOSCRIPT");
              return Future.succeededFuture(List.copyOf(refusals.values()));
            });
  }

  // From Redis 7.0 a new ACL user has no channels, and only locks use one.
  private static Finding explain(String line, ErrorReply error) {
    Finding refusal = ErrorRemedies.explain(error);
    return line.startsWith("PUBLISH")
        ? Finding.warning(
            "refuses PUBLISH ("
                + error.line()
                + "), so a lock's waiters learn of its release up to a second late",
            refusal.remedy())
        : refusal;
  }

  private static Request request(String line) {
    String[] words = line.split(" ", -1);
    Request request = Request.cmd(Command.create(words[0]));
    Arrays.stream(words).skip(1).forEach(request::arg);
    return request;
  }
}
