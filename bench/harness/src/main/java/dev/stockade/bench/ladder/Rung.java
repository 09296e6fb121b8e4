package dev.stockade.bench.ladder;

import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Postgres;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Store;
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
  SKIP_LOCKED("PostgreSQL, `SKIP LOCKED`", false),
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
      case SKIP_LOCKED -> Program.POSTGRES;
      case STOCKADE -> Program.STOCKADE;
      case STOCKADE_WAITING -> Program.STOCKADE_WAITING;
      default -> Program.SPRING;
    };
  }

  Seller on(Service service, Store store) {
    return switch (program()) {
      case SPRING -> new Seller.Baseline("/" + id(), service, (RedisServer) store);
      case POSTGRES -> new Seller.SkipLocked(service, (Postgres) store);
      case STOCKADE, STOCKADE_WAITING -> new StockadeSeller(service);
    };
  }

  @Override
  public String toString() {
    return id();
  }

  /** What has to run for a rung. */
  enum Program {
    SPRING,
    POSTGRES,
    STOCKADE,
    STOCKADE_WAITING;

    /** It needs a replica before it is used. */
    Store startStore(Lab lab) {
      return this == POSTGRES
          ? Postgres.forSelling(lab, Postgres.SYNCHRONOUS_REPLICA)
          : RedisServer.start(lab);
    }

    Service start(Lab lab, int storePort, Duration lease) {
      return switch (this) {
        case SPRING -> Service.spring(lab, storePort, "--lease-millis=" + lease.toMillis());
        case POSTGRES -> Service.skipLocked(lab, storePort);
        case STOCKADE -> Service.stockade(lab, Build.CURRENT, storePort, 0);
        case STOCKADE_WAITING -> Service.stockade(lab, Build.CURRENT, storePort, 1);
      };
    }

    /** Two JVMs take much longer to start one after the other. */
    List<Service> startTwo(Lab lab, int firstStorePort, int secondStorePort, Duration lease) {
      CompletableFuture<Service> first =
          CompletableFuture.supplyAsync(() -> start(lab, firstStorePort, lease));
      Service second = start(lab, secondStorePort, lease);
      return List.of(first.join(), second);
    }
  }
}
