package dev.stockade.bench.ladder;

import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** A design on the ladder. Those that share a program share its running instances too. */
enum Rung {
  UNGUARDED("No guard", false),
  SYNCHRONIZED("`synchronized`", false),
  SETNX("`SETNX`, no expiry", true),
  SETNX_GETSET("`SETNX` + `GETSET`", true),
  UNCHECKED_RELEASE("`SET NX PX`, unchecked release", true),
  CHECKED_RELEASE("Checked release, two commands", true),
  WATCH_RELEASE("Release by `WATCH`/`MULTI`", true),
  LUA_RELEASE("Release by Lua", true),
  REDISSON("Redisson's `RLock`", true),
  LUA("One Lua script", false),
  STOCKADE("Stockade, `--wait-replicas 0`", false),
  STOCKADE_WAITING("Stockade, `--wait-replicas 1`", false);

  final String title;
  final boolean locksInRedis;

  Rung(String title, boolean locksInRedis) {
    this.title = title;
    this.locksInRedis = locksInRedis;
  }

  /** Its name on the command line, and its route in the Spring service. */
  String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  Program program() {
    return switch (this) {
      case STOCKADE -> Program.STOCKADE;
      case STOCKADE_WAITING -> Program.STOCKADE_WAITING;
      default -> Program.SPRING;
    };
  }

  Seller on(Service service, RedisServer redis) {
    return program() == Program.SPRING
        ? new Seller.Baseline("/" + id(), service, redis)
        : new StockadeSeller(service);
  }

  @Override
  public String toString() {
    return id();
  }

  /** What has to run for a rung. */
  enum Program {
    SPRING,
    STOCKADE,
    STOCKADE_WAITING;

    Service start(Lab lab, int redisPort, Duration lease) {
      return switch (this) {
        case SPRING -> Service.spring(lab, redisPort, "--lease-millis=" + lease.toMillis());
        case STOCKADE -> Service.stockade(lab, Build.CURRENT, redisPort, 0);
        case STOCKADE_WAITING -> Service.stockade(lab, Build.CURRENT, redisPort, 1);
      };
    }

    /** Two JVMs take much longer to start one after the other. */
    List<Service> startTwo(Lab lab, int firstRedisPort, int secondRedisPort, Duration lease) {
      CompletableFuture<Service> first =
          CompletableFuture.supplyAsync(() -> start(lab, firstRedisPort, lease));
      Service second = start(lab, secondRedisPort, lease);
      return List.of(first.join(), second);
    }
  }
}
