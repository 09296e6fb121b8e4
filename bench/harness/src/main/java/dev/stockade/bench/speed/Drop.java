package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.Order;
import dev.stockade.bench.lab.RedisServer.Timing;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.report.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * A sale that a crowd has joined, and that has then opened. Nine in ten want the popular item,
 * whose units went at the opening. The others want the rare one, which has none.
 */
final class Drop {
  private static final int BUYERS_PER_UNIT = 50;
  private static final int BUYERS_PER_RARE_WISH = 10;

  private static final int BUYERS_PER_SAMPLE = 11;

  /** No turn may run out while the drop is measured. */
  private static final int TURN_SECONDS = 86_400;

  /** One buyer's purchase. */
  record Entry(String buyer, String waitUrl) {}

  final Sale sale = Sale.of(2, 0).as(Sale.Kind.QUEUED);
  final int joined;
  final int units;
  final double bytesEach;
  final Timing opening;

  private final StockadeSeller stockade;
  private final List<Entry> sample = new ArrayList<>();

  Drop(Contender contender, int crowd) {
    stockade = contender.stockade();
    joined = crowd;
    units = Math.max(1, crowd / BUYERS_PER_UNIT);
    stockade.open(sale, TURN_SECONDS);
    stockade.restock(sale, sale.skus().subList(0, 1), units);

    double bytesBefore = contender.redis().usedBytes();
    join();
    bytesEach = (contender.redis().usedBytes() - bytesBefore) / crowd;

    opening = contender.redis().time(this::open);
  }

  /** Some of the entries, spread evenly from the first to one of the last. */
  List<Entry> sample() {
    return List.copyOf(sample);
  }

  private void join() {
    System.err.println("  " + Table.whole(joined) + " buyers join");
    List<String> popular = sale.skus().subList(0, 1);
    List<String> rare = sale.skus().subList(1, 2);
    Burst.buyInBatches(
        stockade.service(),
        sale,
        joined,
        number -> Order.of(sale, number % BUYERS_PER_RARE_WISH == 0 ? rare : popular, 1),
        (receipt, number) -> {
          if (number % BUYERS_PER_SAMPLE == 0) {
            sample.add(
                new Entry(
                    receipt.required("buyer").asText(), receipt.required("waitUrl").asText()));
          }
        });
  }

  private void open() {
    stockade.resume(sale);
    stockade.awaitHeld(sale, units);
  }
}
