package dev.stockade.bench.vertx;

import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.function.Function;

/** The Redis side: answers each order with the script's reply. */
final class Inventory extends VerticleBase {
  static final String POOLED = "pooled";
  static final String PIPELINED = "pipelined";
  static final String BATCHED = "batched";

  private final int redisPort;
  private final int replicas;

  Inventory(int redisPort, int replicas) {
    this.redisPort = redisPort;
    this.replicas = replicas;
  }

  @Override
  public Future<?> start() {
    Redis pool =
        Redis.createClient(
            vertx,
            new RedisOptions()
                .setConnectionString("redis://127.0.0.1:" + redisPort)
                // 32 for /pooled, and one each that /pipelined and /batched keep.
                .setMaxPoolSize(34)
                .setMaxPoolWaiting(10_000)
                .setMaxWaitingHandlers(10_000));
    return Future.all(
        load(pool, "one-purchase.lua").compose(script -> serveUnbatched(pool, script)),
        load(pool, "many-purchases.lua").compose(script -> serveBatched(pool, script)));
  }

  private Future<Script> load(Redis pool, String resource) {
    return vertx
        .fileSystem()
        .readFile(resource)
        .compose(source -> pool.send(Request.cmd(Command.SCRIPT).arg("LOAD").arg(source)))
        .map(sha -> new Script(sha.toString(), replicas));
  }

  private Future<?> serveUnbatched(Redis pool, Script script) {
    serve(POOLED, pool::batch, script);
    return pool.connect().onSuccess(connection -> serve(PIPELINED, connection::batch, script));
  }

  private void serve(
      String address, Function<List<Request>, Future<List<Response>>> redis, Script script) {
    vertx
        .eventBus()
        .<Order>localConsumer(
            address,
            message ->
                redis
                    .apply(script.call(List.of(message)))
                    .onSuccess(replies -> message.reply(replies.get(0).toLong()))
                    .onFailure(cause -> message.fail(1, cause.toString())));
  }

  private Future<?> serveBatched(Redis pool, Script script) {
    return pool.connect()
        .map(connection -> new Batcher(connection, script))
        .onSuccess(batcher -> vertx.eventBus().localConsumer(BATCHED, batcher::add));
  }
}
