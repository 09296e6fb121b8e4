package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Sale;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One client reads a whole sale: its feed page by page, and its export. */
final class Reading {
  private final int purchases;
  private final Map<Contender, Sale> sales = new HashMap<>();

  private Reading(int purchases) {
    this.purchases = purchases;
  }

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    return new Rows(settings)
        .add("reading", settings.fewerRounds(), new Reading(settings.purchases)::read)
        .warmUpAndMeasure(stage.field().stockade(), stage.field().released());
  }

  private List<Figure> read(Contender contender) {
    Sale sale = sales.computeIfAbsent(contender, each -> each.filled(purchases));
    return List.of(
        rate("The feed, events/s", () -> contender.stockade().readFeed(sale)),
        rate("The export, lines/s", () -> contender.stockade().export(sale)));
  }

  private Figure rate(String title, Supplier<Long> readAll) {
    return new Figure(title, 0, purchases / Await.secondsFor(() -> expectAll(readAll.get())));
  }

  /** The feed begins with the sale's creation, and the export with its header. */
  private void expectAll(long entries) {
    if (entries != purchases + 1) {
      throw new IllegalStateException(
          "Read " + entries + " entries of " + purchases + " purchases");
    }
  }
}
