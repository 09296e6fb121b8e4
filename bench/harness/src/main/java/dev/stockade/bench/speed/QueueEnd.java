package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.Latencies;
import dev.stockade.bench.lab.RedisServer.Timing;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.report.Table;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Blocks some of the big drop's buyers, and then ends its queue. That uses the drop up. */
final class QueueEnd {
  private static final int BLOCKED = 4_000;
  private static final int BLOCKED_PER_REQUEST = 1_000;

  /** Enough for the probe to confirm a new hold each time, for 30 s. */
  private static final int CONFIRMS = 15_000;

  private QueueEnd() {}

  static Result run(Stage stage) {
    BigDrop big = stage.field().bigDrop();
    return new Rows(stage.settings())
        .add("block", 1, each -> block(each, big.drop()))
        .add("end", 1, each -> end(each, big.drop()))
        .measure(big.contender());
  }

  private static List<Figure> block(Contender contender, Drop drop) {
    List<Drop.Entry> sample = drop.sample();
    int count = Math.min(BLOCKED, sample.size());
    List<String> buyers =
        IntStream.range(0, count)
            .mapToObj(n -> sample.get(n * (sample.size() / count)).buyer())
            .toList();
    Timing timing = contender.redis().time(() -> blockAll(contender.stockade(), drop.sale, buyers));
    String title = "Blocking " + Table.whole(count) + " among " + Table.whole(drop.joined);
    return List.of(Figure.seconds(title, timing.seconds()), Figure.longestCall(title, timing));
  }

  private static void blockAll(StockadeSeller stockade, Sale sale, List<String> buyers) {
    long cancelled = 0;
    for (int from = 0; from < buyers.size(); from += BLOCKED_PER_REQUEST) {
      cancelled +=
          stockade.block(
              sale, buyers.subList(from, Math.min(buyers.size(), from + BLOCKED_PER_REQUEST)));
    }
    if (cancelled != buyers.size()) {
      throw new IllegalStateException(
          "Blocking " + buyers.size() + " buyers cancelled " + cancelled + " purchases");
    }
  }

  private static List<Figure> end(Contender contender, Drop drop) {
    StockadeSeller stockade = contender.stockade();
    Sale other = contender.open(Sale.endless());
    List<Request> confirms =
        new Burst(stockade.service())
            .buy(other, CONFIRMS, receipt -> Request.confirm(other, receipt));
    CompletableFuture<Timing> timing = new CompletableFuture<>();
    Latencies confirmed =
        Arrivals.probe(stockade.service())
            .during(
                () -> timing.complete(contender.redis().time(() -> stockade.endQueue(drop.sale))),
                number -> confirms.get(number % CONFIRMS))
            .expectOnly(200);
    String title = "Ending a queue of " + Table.whole(drop.joined);
    return List.of(
        Figure.seconds(title, timing.join().seconds()),
        Figure.longestCall(title, timing.join()),
        new Figure("Confirms' p50 ms meanwhile", 1, confirmed.millis(50)),
        new Figure("Confirms' p99 ms meanwhile", 1, confirmed.millis(99)));
  }
}
