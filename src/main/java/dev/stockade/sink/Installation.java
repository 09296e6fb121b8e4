package dev.stockade.sink;

import dev.stockade.inventory.Ids;
import dev.stockade.redis.Call;
import dev.stockade.redis.Script;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One Redis and key prefix, with all its sales. A database belongs to a single one, since a sink
 * marks every sale as deleted that its Redis lacks. The id is random and kept beside the sales, so
 * it moves with them, and is lost with them.
 *
 * @param followers the sinks and webhooks that are registered there
 * @param predecessor the owner from which it may take a database over
 */
record Installation(String id, List<String> followers, @Nullable String predecessor) {
  private static final Logger log = LoggerFactory.getLogger(Installation.class);
  private static final Script IDENTIFY = Script.load("sink/identify");

  /** A failover must not lose an id that a database has stored, so this waits for replicas. */
  static Future<Installation> identify(StoreContext store, @Nullable String predecessor) {
    List<String> keys = List.of(store.keys().registryState(), store.keys().registrySinks());
    return store
        .redis()
        .durably(
            new Call.OfScript(IDENTIFY, keys, request -> request.arg(Ids.random())),
            store.redis().newDeadline())
        .map(reply -> reply.stream().map(Response::toString).toList())
        .map(ids -> new Installation(ids.get(0), ids.subList(1, ids.size()), predecessor));
  }

  /** As {@link #identify}, but it stores nothing. The id is empty if no sink has made one. */
  static Future<Installation> read(StoreContext store) {
    String key = store.keys().registrySinks();
    Future<String> id = storedId(store);
    Future<List<String>> followers =
        ask(store, key, Request.cmd(Command.HKEYS, key))
            .map(reply -> reply.stream().map(Response::toString).toList());
    return Future.all(id, followers)
        .map(both -> new Installation(id.result(), followers.result(), null));
  }

  /** Whether Redis still has this id. One that came back empty does not. */
  static Future<Boolean> isStill(StoreContext store, @Nullable String id) {
    return storedId(store).map(stored -> stored.equals(id));
  }

  private static Future<String> storedId(StoreContext store) {
    String key = store.keys().registryState();
    return ask(store, key, Request.cmd(Command.HGET, key, "installation"))
        .map(reply -> reply == null ? "" : reply.toString());
  }

  private static Future<Response> ask(StoreContext store, String key, Request request) {
    return store
        .redis()
        .immediately(new Call.OfCommand(key, now -> request), store.redis().newDeadline());
  }

  /**
   * Makes the database this installation's, or fails. {@link Schema#upgrade} has taken the lock.
   */
  Schema.Identity attach(Session session) throws SQLException {
    Schema.Identity stored = Schema.identity(session);
    if (id.equals(stored.installation())) {
      return stored;
    }
    String owner = stored.owner();
    if (owner.equals(predecessor)) {
      log.warn(
          "Taking the database over from {}. Sales that Redis lacks will be marked deleted.",
          owner);
    } else if (!mayUse(session, stored)) {
      throw new PostgresException(
          PostgresException.UNFIT_SCHEMA,
          "the database belongs to another installation. Either this is another Redis or"
              + " --key-prefix, which needs a database of its own, or Redis has lost its data."
              + " To copy into it all the same, and mark its other sales as deleted, start with"
              + " --take-over-from="
              + owner);
    }
    session.update("UPDATE stockade.sink SET installation = ?", id);
    return new Schema.Identity(stored.sink(), id);
  }

  /** Whether the database is this installation's or nobody's. */
  boolean mayUse(Session session, Schema.Identity stored) throws SQLException {
    if (stored.installation() != null) {
      return id.equals(stored.installation());
    }
    // Before schema 3 a database named no owner, but its sink was registered in the owner's Redis.
    return followers.contains(stored.sink())
        || session.query("SELECT FROM stockade.sales LIMIT 1").isEmpty();
  }
}
