package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.StockadeSeller;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Redis's CPU for each operation. Both jars get the same single requests over HTTP. */
final class RedisCost {
  /** A lone purchase takes about ten times as long as one in a crowd. */
  private static final int CROWD_TO_LONE = 10;

  /** Enough purchases that Redis's buffers for its clients do not show in the bytes. */
  private static final int BYTES_TO_CPU = 5;

  private final Contender contender;
  private final StockadeSeller stockade;
  private final Burst burst;
  private final int count;

  private RedisCost(Contender contender, int count) {
    this.contender = contender;
    this.count = count;
    stockade = contender.stockade();
    burst = new Burst(stockade.service());
    contender.redis().flush();
  }

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    int count = settings.operations;
    int rounds = settings.rounds;
    return new Rows(settings)
        .add("plain", rounds, cpu("A plain purchase", count, cost -> cost.buy(Sale.Kind.PLAIN)))
        .add(
            "identities",
            rounds,
            cpu(
                "A purchase with two identities and a used item",
                count,
                cost -> cost.buy(Sale.Kind.CATALOGUE)))
        .add(
            "lone",
            rounds,
            cpu("A lone purchase", Math.max(1, count / CROWD_TO_LONE), RedisCost::buyAlone))
        .add("refusal", rounds, cpu("A refusal", count, RedisCost::refuse))
        .add("confirm", rounds, cpu("A confirm", count, RedisCost::confirm))
        .add("join", rounds, cpu("A join", count, cost -> cost.buy(Sale.Kind.QUEUED)))
        .add("poll", rounds, cpu("A poll", count, RedisCost::poll))
        .add("turn", rounds, cpu("A turn", count, RedisCost::giveTurns))
        .add("expiry", settings.fewerRounds(), cpu("An expiry", count, RedisCost::expire))
        .add("bytes", 1, each -> new RedisCost(each, BYTES_TO_CPU * count).bytes())
        .measure(stage.field().stockade(), stage.field().released());
  }

  private static Function<Contender, List<Figure>> cpu(
      String title, int count, ToDoubleFunction<RedisCost> micros) {
    return each ->
        List.of(
            new Figure(
                title + ", µs", 1, micros.applyAsDouble(new RedisCost(each, count)) / count));
  }

  private double buy(Sale.Kind kind) {
    Sale sale = open(Sale.endless().as(kind));
    return micros(() -> burst.buy(sale, count));
  }

  private double buyAlone() {
    Sale sale = open(Sale.endless());
    return micros(() -> new Burst(stockade.service(), 1).buy(sale, count));
  }

  private double refuse() {
    Sale sale = open(Sale.of(0));
    return micros(() -> burst.send(count, 409, number -> Request.purchase(sale)));
  }

  private double confirm() {
    Sale sale = open(Sale.endless());
    List<Request> confirms = burst.buy(sale, count, receipt -> Request.confirm(sale, receipt));
    return micros(() -> burst.send(count, 200, confirms::get));
  }

  private double poll() {
    Sale sale = open(Sale.of(0).as(Sale.Kind.QUEUED));
    List<Request> polls = burst.buy(sale, count, Request::poll);
    stockade.resume(sale);
    return micros(() -> burst.send(count, 200, polls::get));
  }

  private double giveTurns() {
    Sale sale = open(Sale.of(0).as(Sale.Kind.QUEUED));
    burst.buy(sale, count);
    stockade.resume(sale);
    return micros(
        () -> {
          stockade.restock(sale, sale.skus(), count);
          stockade.awaitHeld(sale, count);
        });
  }

  private double expire() {
    return micros(Expiry.overdue(contender, count));
  }

  private List<Figure> bytes() {
    double before = contender.redis().usedBytes();
    confirm();
    double each = (contender.redis().usedBytes() - before) / count;
    return List.of(new Figure("A confirmed purchase, bytes", 0, each));
  }

  /** The index is built later, and {@link IndexCost} measures it. */
  private Sale open(Sale sale) {
    return new SearchIndex(contender.redis()).holdBack(contender.open(sale));
  }

  private double micros(Runnable work) {
    return contender.redis().cpuMicrosFor(work);
  }
}
