package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The contenders that several scenarios share. Each is started and warmed up on first use. */
final class Field implements AutoCloseable {
  private final Settings settings;
  private final Map<String, Program> running = new HashMap<>();
  private final Set<String> used = new HashSet<>();
  private @Nullable BigDrop bigDrop;
  private Lab dropLab = new Lab();

  /** A JVM, its Redis, and those of its routes that are warm. */
  private record Program(
      Lab lab, Service service, RedisServer redis, Map<String, Contender> warm) {}

  Field(Settings settings) {
    this.settings = settings;
  }

  String complaints() {
    return running.values().stream()
            .map(program -> program.lab.complaints())
            .collect(Collectors.joining())
        + dropLab.complaints();
  }

  void noneUsedYet() {
    used.clear();
  }

  /** The big drop takes long to fill, so it stays unless its instance has died. */
  void restartUsed() {
    used.stream()
        .map(running::remove)
        .filter(Objects::nonNull)
        .forEach(program -> program.lab.close());
    if (bigDrop == null || !bigDrop.contender().stockade().service().child().handle().isAlive()) {
      dropLab.close();
      dropLab = new Lab();
      bigDrop = null;
    }
  }

  @Override
  public void close() {
    running.values().forEach(program -> program.lab.close());
    dropLab.close();
  }

  BigDrop bigDrop() {
    if (bigDrop == null) {
      bigDrop = BigDrop.start(dropLab, settings);
    }
    return bigDrop;
  }

  Contender stockade() {
    return jar("Stockade", settings.build());
  }

  Contender released() {
    Build build = settings.released();
    return jar(build.equals(Build.RELEASED) ? "The released jar" : build.jar().toString(), build);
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
    return baseline("Spring", route, 4, (lab, redis) -> Service.spring(lab, redis.port()));
  }

  private Contender vertx(String route) {
    return baseline("Vert.x", route, 2, (lab, redis) -> Service.vertx(lab, redis.port(), 0));
  }

  private Contender jar(String name, Build build) {
    Program program =
        program(name, (lab, redis) -> Service.unrehearsed(lab, build, redis.port(), 0));
    return warm(program, name, new StockadeSeller(program.service), 2);
  }

  private Contender baseline(
      String framework,
      String route,
      int warmUpsWhenNew,
      BiFunction<Lab, RedisServer, Service> start) {
    Program program = program(framework, start);
    Seller seller = new Seller.Baseline(route, program.service, program.redis);
    return warm(program, framework + " " + route, seller, warmUpsWhenNew);
  }

  private Contender warm(Program program, String name, Seller seller, int warmUpsWhenNew) {
    int seconds = (program.warm.isEmpty() ? warmUpsWhenNew : 1) * settings.warmUpSeconds;
    return program.warm.computeIfAbsent(
        name, unused -> new Contender(name, seller, program.redis).warmedUp(seconds));
  }

  private Program program(String name, BiFunction<Lab, RedisServer, Service> start) {
    used.add(name);
    return running.computeIfAbsent(
        name,
        unused -> {
          Lab lab = new Lab();
          RedisServer redis = RedisServer.start(lab);
          return new Program(lab, start.apply(lab, redis), redis, new HashMap<>());
        });
  }
}
