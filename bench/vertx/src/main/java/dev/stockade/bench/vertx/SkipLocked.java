package dev.stockade.bench.vertx;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.eventbus.Message;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.Tuple;

/** The PostgreSQL side: answers each order with one call of the function in skip-locked.sql. */
final class SkipLocked extends VerticleBase {
  static final String ADDRESS = "skip-locked";

  /** Enough for commits to share a flush of the log. On two cores, 32 sold no more. */
  private static final int CONNECTIONS = 12;

  private final String url;

  SkipLocked(String url) {
    this.url = url;
  }

  @Override
  public Future<?> start() {
    Pool pool =
        PgBuilder.pool()
            .connectingTo(PgConnectOptions.fromUri(url).setCachePreparedStatements(true))
            .with(new PoolOptions().setMaxSize(CONNECTIONS))
            .using(vertx)
            .build();
    return vertx
        .eventBus()
        .<Order>localConsumer(ADDRESS, message -> buy(pool, message))
        .completion();
  }

  private static void buy(Pool pool, Message<Order> message) {
    Order order = message.body();
    pool.preparedQuery("SELECT buy($1, $2, $3, $4, $5)")
        .execute(Tuple.of(order.id(), order.token(), order.buyer(), order.sku(), order.quantity()))
        .onSuccess(rows -> message.reply(rows.iterator().next().getLong(0)))
        .onFailure(cause -> message.fail(1, cause.toString()));
  }
}
