package dev.stockade.store.feed;

import dev.stockade.redis.Call;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;

/**
 * Tells cheaply whether something has changed, with plain commands in place of scripts. Its answers
 * are only for comparing with earlier ones.
 */
public final class FeedHeads {
  private final StoreContext context;

  public FeedHeads(StoreContext context) {
    this.context = context;
  }

  /** Changes when the sale gets an event or is deleted. */
  public Future<String> of(String sale) {
    String key = context.keys().sale(sale);
    return read(key, Request.cmd(Command.HMGET, key, "createdAt", "seq"));
  }

  /** Changes when a sale is added to the registry or removed. Empty if none ever was. */
  public Future<String> ofCatalog() {
    String key = context.keys().registryState();
    return read(key, Request.cmd(Command.HGET, key, "version"));
  }

  private Future<String> read(String key, Request request) {
    return context
        .redis()
        .immediately(new Call.OfCommand(key, now -> request), context.redis().newDeadline())
        .map(reply -> reply == null ? "" : reply.toString());
  }
}
