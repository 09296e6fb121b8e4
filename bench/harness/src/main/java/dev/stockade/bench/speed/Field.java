package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Postgres;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Store;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The contenders that several scenarios share. Each is started and warmed up on first use. */
final class Field implements AutoCloseable {
  /** A rewrite of the file would fork in the middle of some contender's turn. */
  private static final String[] FSYNC_ALWAYS = {
    "appendonly yes", "appendfsync always", "auto-aof-rewrite-percentage 0"
  };

  private static final String[] NO_FSYNC = {
    "fsync=off", "synchronous_commit=off", "full_page_writes=off"
  };

  private final Settings settings;
  private final int replicas;
  private final Map<String, Program> running = new HashMap<>();
  private final Set<String> used = new HashSet<>();
  private @Nullable BigDrop bigDrop;
  private Lab dropLab = new Lab();

  /** A JVM, its store, and those of its routes that are warm. */
  private record Program(Lab lab, Service service, Store store, Map<String, Contender> warm) {}

  private Field(Settings settings, int replicas) {
    this.settings = settings;
    this.replicas = replicas;
  }

  static Field withoutPersistence(Settings settings) {
    return new Field(settings, 0);
  }

  static Field withFsyncAndReplica(Settings settings) {
    return new Field(settings, 1);
  }

  boolean isDurable() {
    return replicas > 0;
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

  Contender skipLocked() {
    String name = "PostgreSQL, SKIP LOCKED";
    Program program = program(name, this::postgres, (lab, port) -> Service.skipLocked(lab, port));
    return warm(program, name, new Seller.SkipLocked(program.service, (Postgres) program.store));
  }

  Contender spring() {
    return baseline("Spring", "/lua", Service::spring);
  }

  private Contender vertx(String route) {
    return baseline("Vert.x", route, (lab, port) -> Service.vertx(lab, port, replicas));
  }

  private Contender jar(String name, Build build) {
    Program program =
        program(name, this::redis, (lab, port) -> Service.unrehearsed(lab, build, port, replicas));
    return warm(program, name, new StockadeSeller(program.service));
  }

  private Contender baseline(
      String framework, String route, BiFunction<Lab, Integer, Service> start) {
    Program program = program(framework, this::redis, start);
    Seller seller = new Seller.Baseline(route, program.service, (RedisServer) program.store);
    return warm(program, framework + " " + route, seller);
  }

  private Contender warm(Program program, String name, Seller seller) {
    return program.warm.computeIfAbsent(
        name, unused -> new Contender(name, seller, program.store).warmedUp(settings));
  }

  private Program program(
      String name, Function<Lab, Store> newStore, BiFunction<Lab, Integer, Service> start) {
    used.add(name);
    return running.computeIfAbsent(
        name,
        unused -> {
          Lab lab = new Lab();
          Store store = newStore.apply(lab);
          if (isDurable()) {
            store.replicate(lab);
          }
          return new Program(lab, start.apply(lab, store.port()), store, new HashMap<>());
        });
  }

  private Store redis(Lab lab) {
    return isDurable() ? RedisServer.start(lab, FSYNC_ALWAYS) : RedisServer.start(lab);
  }

  private Store postgres(Lab lab) {
    return isDurable()
        ? Postgres.forSelling(lab, Postgres.SYNCHRONOUS_REPLICA)
        : Postgres.forSelling(lab, NO_FSYNC);
  }
}
