package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Store;
import dev.stockade.bench.lab.Wrk;
import java.time.Duration;
import java.util.List;

/** A way of selling: its instances, and the store that they have to themselves. */
record Contender(String name, List<? extends Seller> instances, Store store) {
  private static final Duration QUIET = Duration.ofMillis(100);
  private static final int WARMING_SECONDS = 2;

  Contender(String name, Seller instance, Store store) {
    this(name, List.of(instance), store);
  }

  /** For a contender that sells from Redis. */
  RedisServer redis() {
    return (RedisServer) store;
  }

  Contender warmedUp(Settings settings) {
    Wrk load = Wrk.purchases(Settings.CONNECTIONS, WARMING_SECONDS);
    settings.warmUp().run(this, () -> load.run(instances, open(Sale.endless())));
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

  /** A sale with so many holds, alone in its Redis. */
  Sale filled(int purchases) {
    store.flush();
    Sale sale = open(Sale.endless());
    new Burst(stockade().service()).buy(sale, purchases);
    return sale;
  }

  /** Fails unless every answer grants a purchase that the sale then shows. */
  Sample sell(Wrk load, Sale sale) {
    long before = taken(sale);
    Measurement measurement = measure(load, sale);
    long sold = expect(sale.granted(), measurement).count(sale.granted());
    long taken = settled(sale) - before;
    // wrk leaves without the answers to its last requests.
    if (taken < sold || taken > sold + load.inFlight()) {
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

  Measurement measure(Wrk load, Sale sale) {
    double jvmSeconds = jvmSeconds();
    double redisSeconds = redisSeconds();
    Answers answers = load.run(instances, sale);
    return new Measurement(answers, jvmSeconds() - jvmSeconds, redisSeconds() - redisSeconds);
  }

  private double redisSeconds() {
    return store instanceof RedisServer redis ? redis.cpuSeconds() : 0;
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
  record Measurement(Answers answers, double jvmSeconds, double redisSeconds) {
    Sample per(int status) {
      long count = answers.count(status);
      return new Sample(
          answers.perSecond(status),
          answers.p50Millis(),
          answers.p99Millis(),
          jvmSeconds * 1e6 / count,
          redisSeconds * 1e6 / count);
    }
  }
}
