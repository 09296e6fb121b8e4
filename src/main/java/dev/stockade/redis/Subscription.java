package dev.stockade.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens to one channel. Its connection is silent, so it relies on a link's heartbeat. */
final class Subscription {
  private static final Logger log = LoggerFactory.getLogger(Subscription.class);

  private final RedisContext context;
  private final String channel;
  private final Consumer<String> onMessage;
  private final Runnable onGap;
  private boolean connected;

  Subscription(RedisContext context, String channel, Consumer<String> onMessage, Runnable onGap) {
    this.context = context;
    this.channel = channel;
    this.onMessage = onMessage;
    this.onGap = onGap;
  }

  /** Subscribes unless it has. Any master will do, since a cluster tells all of its nodes. */
  void maintain(RetryingCall.Links links) {
    Address master = connected ? null : context.topology().masterOf(channel);
    MasterLink link = master == null ? null : links.to(master);
    if (master != null && link != null) {
      connected = true;
      context
          .connect(master)
          .onComplete(connection -> listen(connection, link), cause -> connected = false);
    }
  }

  private void listen(Connection connection, MasterLink link) {
    link.closed().onSuccess(connection::close);
    connection.closed().onSuccess(reason -> connected = false);
    connection.onMessage(this::receive);
    connection.send(Request.cmd(Command.SUBSCRIBE).arg(channel));
  }

  private void receive(Response message) {
    if (message.type() == ResponseType.ERROR) {
      log.warn("Redis refuses a subscription to {}: {}", channel, message);
    } else if (message.get(0).toString().equals("message")) {
      onMessage.accept(message.get(2).toString(UTF_8));
    } else {
      onGap.run();
    }
  }
}
