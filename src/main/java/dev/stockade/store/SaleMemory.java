package dev.stockade.store;

import io.vertx.core.Vertx;
import io.vertx.core.shareddata.Shareable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an instance remembers of its sales, shared by its event loops. Forgetting any of it never
 * gives a wrong answer: a setup is read again, and a loss of data may go unnoticed by this
 * instance.
 */
final class SaleMemory implements Shareable {
  private static final long MOST_SETUP_BYTES = 48 << 20;
  private static final long BYTES_OF_RULES = 1_500;
  private static final int MOST_MARKS = 100_000;

  // Both in the order of their last use.
  private final Map<String, Setup> setups = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<String, String> marks = new LinkedHashMap<>(16, 0.75f, true);
  private long setupBytes;

  static SaleMemory of(Vertx vertx, Keys keys) {
    return vertx
        .sharedData()
        .<String, SaleMemory>getLocalMap("sale-memory")
        .computeIfAbsent(keys.prefix(), first -> new SaleMemory());
  }

  synchronized @Nullable Setup setup(String sale) {
    return setups.get(sale);
  }

  synchronized void keep(Setup setup) {
    forgetSetup(setup.sale());
    setups.put(setup.sale(), setup);
    setupBytes += footprint(setup);
    while (setupBytes > MOST_SETUP_BYTES && setups.size() > 1) {
      forgetSetup(setups.keySet().iterator().next());
    }
  }

  synchronized void forgetSetup(String sale) {
    Setup setup = setups.remove(sale);
    setupBytes -= setup == null ? 0 : footprint(setup);
  }

  /** The mark of the latest events that this instance has acknowledged, or empty. */
  synchronized String mark(String sale) {
    return marks.getOrDefault(sale, "");
  }

  /** Replies can come out of order, so it keeps the mark with the later time. */
  synchronized void acknowledge(String sale, String mark) {
    marks.merge(sale, mark, (had, other) -> timeOf(other) > timeOf(had) ? other : had);
    if (marks.size() > MOST_MARKS) {
      marks.remove(marks.keySet().iterator().next());
    }
  }

  synchronized List<String> acknowledgedSales() {
    return List.copyOf(marks.keySet());
  }

  private static long timeOf(String mark) {
    return Long.parseLong(mark, mark.indexOf('-') + 1, mark.length(), 10);
  }

  private static long footprint(Setup setup) {
    return BYTES_OF_RULES + setup.catalogue().footprint();
  }
}
