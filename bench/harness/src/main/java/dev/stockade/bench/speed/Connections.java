package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Usage;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Ten thousand connections, all buying, on a JVM sized as in a 512 MiB container. */
final class Connections {
  private static final int CONNECTIONS = 10_000;
  private static final int BUDGET_MEBIBYTES = 512;

  /** Opening the connections takes the first seconds. */
  private static final int LOAD_IN_TURNS = 15;

  /** But for the first, these are the Dockerfile's. */
  private static final String[] CONTAINER = {
    "-XX:MaxRAM=" + BUDGET_MEBIBYTES + "m", "-XX:MaxRAMPercentage=65", "-XX:+ExitOnOutOfMemoryError"
  };

  private Connections() {}

  static Result run(Stage stage) {
    RedisServer redis = RedisServer.start(stage.lab());
    Build contained = stage.settings().build().with(CONTAINER);
    return measure(stage, Service.stockade(stage.lab(), contained, redis.port(), 0), redis);
  }

  private static Result measure(Stage stage, Service service, RedisServer redis) {
    Usage jvm = service.usage();
    Contender stockade =
        new Contender("Stockade", new StockadeSeller(service), redis).warmedUp(stage.settings());
    Sale sale = stockade.open(Sale.endless());
    stockade.settled(sale);

    long filesAtRest = jvm.openFiles();
    Wrk load = Wrk.purchases(CONNECTIONS, LOAD_IN_TURNS * stage.settings().seconds);
    CompletableFuture<Answers> run =
        CompletableFuture.supplyAsync(() -> load.run(stockade.instances(), sale));
    long open = 0;
    while (!run.isDone()) {
      open = Math.max(open, jvm.openFiles() - filesAtRest);
      Await.pause(Duration.ofMillis(500));
    }
    Answers answers = run.join();
    double peak = jvm.peakResidentMebibytes();

    return new Result(
        new Table(
                "",
                "Open at once",
                "Sold/s",
                "p50 ms",
                "p99 ms",
                "Answers by status",
                "Socket errors",
                "Peak resident MiB")
            .add(
                "Stockade",
                Table.whole((double) open),
                Table.whole(answers.perSecond(201)),
                Table.whole(answers.p50Millis()),
                Table.whole(answers.p99Millis()),
                statuses(answers),
                Long.toString(answers.socketErrors()),
                Table.whole(peak)));
  }

  private static String statuses(Answers answers) {
    return answers.statuses().keySet().stream()
        .map(status -> status + ": " + Table.whole((double) answers.count(status)))
        .collect(Collectors.joining("; "));
  }
}
