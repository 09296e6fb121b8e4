package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The contenders that several scenarios share. Each is started and warmed up on first use. */
final class Field implements AutoCloseable {
  private Lab lab = new Lab();
  private final Settings settings;
  private final Map<String, Contender> warm = new HashMap<>();
  private final Map<String, Program> running = new HashMap<>();

  private record Program(Service service, RedisServer redis) {}

  Field(Settings settings) {
    this.settings = settings;
  }

  String complaints() {
    return lab.complaints();
  }

  void restart() {
    close();
    warm.clear();
    running.clear();
    lab = new Lab();
  }

  @Override
  public void close() {
    lab.close();
  }

  Contender stockade() {
    return warm.computeIfAbsent(
        "Stockade",
        name ->
            new Contender(name, stockadeInstance(), stockadeProgram().redis)
                .warmedUp(2 * settings.warmUpSeconds));
  }

  Seller.Stockade stockadeInstance() {
    return new Seller.Stockade(stockadeProgram().service);
  }

  Contender pooled() {
    return vertx("/pooled");
  }

  Contender pipelined() {
    return vertx("/pipelined");
  }

  Contender batched() {
    return vertx("/batched");
  }

  Contender ceiling() {
    return vertx("/ceiling");
  }

  /** Spring has much more code to compile, and would be measured below its best after less. */
  Contender spring(String route) {
    return baseline("Spring", route, 4, redis -> Service.spring(lab, redis.port()));
  }

  private Contender vertx(String route) {
    return baseline("Vert.x", route, 2, redis -> Service.vertx(lab, redis.port(), 0));
  }

  private Contender baseline(
      String framework, String route, int warmUpsWhenNew, Function<RedisServer, Service> start) {
    return warm.computeIfAbsent(
        framework + " " + route,
        name -> {
          int warmUps = running.containsKey(framework) ? 1 : warmUpsWhenNew;
          Program program = program(framework, start);
          return new Contender(
                  name, new Seller.Baseline(route, program.service, program.redis), program.redis)
              .warmedUp(warmUps * settings.warmUpSeconds);
        });
  }

  private Program stockadeProgram() {
    return program("Stockade", redis -> Service.stockade(lab, settings.build(), redis.port(), 0));
  }

  private Program program(String name, Function<RedisServer, Service> start) {
    return running.computeIfAbsent(
        name,
        unused -> {
          RedisServer redis = RedisServer.start(lab);
          return new Program(start.apply(redis), redis);
        });
  }
}
