package dev.stockade.sink;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClientOptions;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.SqlClient;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Finds the first of a URL's servers that answers and will do. */
record Connector(Vertx vertx, PostgresUrl url, int connections) {
  private static final String ROLE =
      "SELECT current_setting('transaction_read_only')::boolean, pg_is_in_recovery()";

  /** A pool of connections to that server. It fails with a {@link PostgresException}. */
  Future<Pool> connect(SessionTarget target) {
    Future<Pool> found = tryEach(url.servers(), target);
    return target == SessionTarget.PREFER_STANDBY
        ? found.recover(none -> connect(SessionTarget.ANY))
        : found;
  }

  /** Fails unless the server is, or still is, of that kind. */
  static Future<Void> require(SqlClient server, SessionTarget target) {
    return server
        .query(ROLE)
        .execute()
        .map(rows -> rows.iterator().next())
        .map(role -> target.objection(role.getBoolean(0), role.getBoolean(1)))
        .compose(
            objection ->
                objection == null
                    ? Future.succeededFuture()
                    : Future.failedFuture(PostgresException.wrongServer(objection)));
  }

  private Future<Pool> tryEach(List<PgConnectOptions> servers, SessionTarget target) {
    PgConnectOptions first = servers.get(0);
    Future<Pool> attempt = tryOne(first, target);
    if (servers.size() == 1) {
      return attempt;
    }
    return attempt.recover(
        failure ->
            tryEach(servers.subList(1, servers.size()), target)
                .recover(
                    later ->
                        Future.failedFuture(
                            PostgresException.of(failure).and(PostgresException.of(later)))));
  }

  private Future<Pool> tryOne(PgConnectOptions server, SessionTarget target) {
    int seconds = (int) url.connectTimeout().toSeconds();
    // Only an idle timeout ends a connection that the server took and never answered on. It would
    // also end a long statement, so the question goes over a connection of its own.
    Pool probe = pool(server, 1, new NetClientOptions().setReadIdleTimeout(seconds + 1));
    return require(probe, target)
        .timeout(seconds, SECONDS)
        .onComplete(any -> probe.close())
        .map(fit -> pool(server, connections, new NetClientOptions()))
        .recover(
            cause -> {
              PostgresException failure =
                  cause instanceof TimeoutException
                      ? PostgresException.silent(seconds)
                      : PostgresException.of(cause);
              return Future.failedFuture(
                  url.servers().size() == 1 ? failure : failure.at(PostgresUrl.addressOf(server)));
            });
  }

  private Pool pool(PgConnectOptions server, int size, NetClientOptions network) {
    return PgBuilder.pool()
        .using(vertx)
        .with(new PoolOptions().setMaxSize(size).setConnectionTimeout(0))
        .with(
            network.setConnectTimeout((int) url.connectTimeout().toMillis()).setTcpKeepAlive(true))
        .connectingTo(server)
        .build();
  }
}
