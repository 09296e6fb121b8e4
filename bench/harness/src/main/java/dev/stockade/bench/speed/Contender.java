package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Wrk;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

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

  /** Its first instance, for a contender that is a build of Stockade. */
  StockadeSeller stockade() {
    return (StockadeSeller) instances.get(0);
  }

  Sale open(Sale sale) {
    instances.get(0).open(sale);
    return sale;
  }

  /** Sells from a new sale in an empty Redis. */
  Sample sell(Wrk load) {
    return sell(load, Sale.Kind.PLAIN);
  }

  Sample sell(Wrk load, Sale.Kind kind) {
    redis.flush();
    return sell(load, open(Sale.endless().as(kind)));
  }

  /** Fails unless every answer grants a purchase that the sale then shows. */
  Sample sell(Wrk load, Sale sale) {
    long before = taken(sale);
    Measurement measurement = measure(load, sale);
    long sold = expect(sale.granted(), measurement).count(sale.granted());
    long taken = settled(sale) - before;
    // wrk leaves without the answers to its last requests.
    if (keepsStock() && (taken < sold || taken > sold + load.connections())) {
      throw new IllegalStateException(
          name + " granted " + sold + " purchases, but took " + taken + " units");
    }
    return measurement.per(sale.granted());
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
    return measure(() -> load.run(instances, sale));
  }

  Measurement measure(Supplier<Answers> load) {
    double jvmSeconds = jvmSeconds();
    double redisSeconds = redis.cpuSeconds();
    double bytes = redis.usedBytes();
    Answers answers = load.get();
    return new Measurement(
        answers,
        jvmSeconds() - jvmSeconds,
        redis.cpuSeconds() - redisSeconds,
        redis.usedBytes() - bytes);
  }

  private double jvmSeconds() {
    return instances.stream().mapToDouble(each -> each.service().usage().cpuSeconds()).sum();
  }

  /** What is taken once the last requests have been worked off. */
  long settled(Sale sale) {
    long earlier;
    long latest = taken(sale);
    do {
      Await.pause(QUIET);
      earlier = latest;
      latest = taken(sale);
    } while (latest != earlier);
    return latest;
  }

  private long taken(Sale sale) {
    return instances.get(0).taken(sale);
  }

  /** What wrk saw, and what it cost the instances and Redis. */
  record Measurement(Answers answers, double jvmSeconds, double redisSeconds, double redisBytes) {
    Sample per(int status) {
      long count = answers.count(status);
      return new Sample(
          answers.perSecond(status),
          answers.p50Millis(),
          answers.p99Millis(),
          jvmSeconds * 1e6 / count,
          redisSeconds * 1e6 / count,
          redisBytes / count);
    }
  }
}
