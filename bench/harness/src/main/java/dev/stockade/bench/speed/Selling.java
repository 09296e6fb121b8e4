package dev.stockade.bench.speed;

import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The main scenario: every contender sells as fast as it can, with 256 purchases in flight. */
final class Selling {
  private static final int SMALL_BATCH = 8;
  private static final int LARGE_BATCH = 64;

  private record Entrant(String name, Contender contender, Wrk load) {}

  private final Settings settings;
  private final Field field;

  private Selling(Settings settings, Field field) {
    this.settings = settings;
    this.field = field;
  }

  static Result withoutPersistence(Stage stage) {
    return new Selling(stage.settings(), stage.field())
        .measure("Purchases a second, without persistence");
  }

  static Result durable(Stage stage) {
    Field field = Field.withFsyncAndReplica(stage.settings());
    stage.lab().onClose(field::close);
    return new Selling(stage.settings(), field)
        .measure("Purchases a second, with fsync and a replica");
  }

  private Result measure(String title) {
    Entrant single = new Entrant("Stockade, single requests", field.stockade(), settings.turn());
    Entrant usual = entrant(field.pooled());
    List<Entrant> peers =
        new ArrayList<>(
            List.of(
                entrant(field.batched()),
                entrant(field.pipelined()),
                usual,
                entrant(field.skipLocked())));
    if (!settings.noSpring) {
      peers.add(entrant(field.spring()));
    }
    List<Entrant> all =
        new ArrayList<>(
            List.of(batches(LARGE_BATCH), batches(SMALL_BATCH), single, entrant(field.released())));
    all.addAll(peers);
    // Batches, and an emptied store, run code that the first warm-up did not.
    all.forEach(
        each -> settings.warmUp().run(each.contender, () -> sell(each.contender, each.load)));

    Rounds<Entrant, Sample> rounds =
        settings.alternate(all, each -> sell(each.contender, each.load));
    Entrant fastest =
        Collections.max(
            peers, Comparator.comparingDouble(peer -> rounds.median(peer, Sample::perSecond)));
    Chart chart = new Chart(title);
    Table table =
        new Table(
            "",
            "Sold/s",
            "÷ the fastest peer",
            "÷ the usual peer",
            "÷ single requests",
            "p99 ms",
            "JVM µs each",
            "Redis µs each");
    for (Entrant each : all) {
      double rate = rounds.median(each, Sample::perSecond);
      chart.add(each.name, rate);
      table.add(
          each.name,
          Table.whole(rate),
          rounds.describeRatio(each, fastest, Sample::perSecond),
          rounds.describeRatio(each, usual, Sample::perSecond),
          rounds.describeRatio(each, single, Sample::perSecond),
          Table.decimal(rounds.median(each, Sample::p99Millis), 1),
          Table.decimal(rounds.median(each, Sample::jvmMicros), 1),
          each.contender.store() instanceof RedisServer
              ? Table.decimal(rounds.median(each, Sample::redisMicros), 1)
              : "");
    }
    return new Result(List.of(table), chart);
  }

  private Entrant entrant(Contender contender) {
    return new Entrant(contender.name(), contender, settings.turn());
  }

  private Entrant batches(int size) {
    return new Entrant(
        "Stockade, batches of " + size, field.stockade(), settings.turn().inBatchesOf(size));
  }

  /** Empties the store afterwards too, so that no sweep or vacuum runs in another's turn. */
  private Sample sell(Contender contender, Wrk load) {
    contender.store().flush();
    Sale sale = contender.open(Sale.endless());
    awaitReplica(contender);
    Sample sample = contender.sell(load, sale);
    contender.store().flush();
    awaitReplica(contender);
    return sample;
  }

  private void awaitReplica(Contender contender) {
    if (field.isDurable()) {
      contender.store().awaitReplica();
    }
  }
}
