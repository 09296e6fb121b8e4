package dev.stockade.redis;

import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** Something to run on the master of a key. It may be sent twice, so it must be safe to repeat. */
public sealed interface Call {
  String key();

  /**
   * A script call. Its keys share a slot, and the first is a hash or absent.
   *
   * @param arguments appends the script's arguments, once for each time that the call is sent
   */
  record OfScript(Script script, List<String> keys, Consumer<Request> arguments) implements Call {
    @Override
    public String key() {
      return keys.get(0);
    }

    Request request(boolean withSource, long notAfter, boolean marked) {
      Request request =
          withSource
              ? Request.cmd(Command.EVAL).arg(script.source())
              : Request.cmd(Command.EVALSHA).arg(script.sha());
      request.arg(keys.size());
      keys.forEach(request::arg);
      arguments.accept(request);
      return request.arg(notAfter).arg(marked ? 1 : 0);
    }
  }

  /** A plain command on one key, made from the master's time in epoch milliseconds. */
  record OfCommand(String key, LongFunction<Request> request) implements Call {}
}
