package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Wrk;
import java.time.Duration;
import java.util.List;

/** A way of selling: its instances, and the Redis that they have to themselves. */
record Contender(String name, List<? extends Seller> instances, RedisServer redis) {
  static final String CEILING = "Vert.x /ceiling";
  private static final Duration QUIET = Duration.ofMillis(100);

  Contender(String name, Seller instance, RedisServer redis) {
    this(name, List.of(instance), redis);
  }

  Contender warmedUp(int seconds) {
    System.err.println("  warming up " + name);
    Wrk.purchases(Settings.CONNECTIONS, seconds).run(instances, open(Sale.endless()));
    return this;
  }

  Sale open(Sale sale) {
    instances.get(0).open(sale);
    return sale;
  }

  /** Sells from a new sale in an empty Redis. */
  Sample sell(Wrk load) {
    redis.flush();
    return sell(load, open(Sale.endless()));
  }

  /** Fails unless every answer is a 201 for which a unit has left the stock. */
  Sample sell(Wrk load, Sale sale) {
    long before = available(sale);
    Measurement measurement = measure(load, sale);
    long sold = expect(201, measurement).count(201);
    long taken = before - settled(sale);
    // wrk leaves without the answers to its last requests.
    if (keepsStock() && (taken < sold || taken > sold + load.connections())) {
      throw new IllegalStateException(
          name + " answered 201 " + sold + " times, but took " + taken + " units");
    }
    return measurement.per(201);
  }

  /** Refuses buyers in a sale without stock. The ceiling has no stock to look at, and says 201. */
  Sample refuse(Wrk load) {
    redis.flush();
    int status = keepsStock() ? 409 : 201;
    Measurement measurement = measure(load, open(Sale.of(0)));
    expect(status, measurement);
    return measurement.per(status);
  }

  private Answers expect(int status, Measurement measurement) {
    try {
      return measurement.answers.expectOnly(status);
    } catch (IllegalStateException e) {
      throw new IllegalStateException(name + ": " + e.getMessage(), e);
    }
  }

  boolean keepsStock() {
    return !name.equals(CEILING);
  }

  Measurement measure(Wrk load, Sale sale) {
    double cpuSeconds = redis.cpuSeconds();
    double bytes = redis.usedBytes();
    Answers answers = load.run(instances, sale);
    return new Measurement(answers, redis.cpuSeconds() - cpuSeconds, redis.usedBytes() - bytes);
  }

  /** What is available once the last requests have been worked off. */
  long settled(Sale sale) {
    long earlier;
    long latest = available(sale);
    do {
      Await.pause(QUIET);
      earlier = latest;
      latest = available(sale);
    } while (latest != earlier);
    return latest;
  }

  private long available(Sale sale) {
    return instances.get(0).available(sale);
  }

  /** What wrk saw, and what it cost Redis. */
  record Measurement(Answers answers, double redisSeconds, double redisBytes) {
    Sample per(int status) {
      long count = answers.count(status);
      return new Sample(
          answers.perSecond(status),
          answers.p50Millis(),
          answers.p99Millis(),
          redisSeconds * 1e6 / count,
          redisBytes / count);
    }
  }
}
