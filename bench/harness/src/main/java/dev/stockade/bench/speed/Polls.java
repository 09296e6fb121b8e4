package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Latencies;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.report.Table;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The waiting page's requests for a status, with the whole crowd in the queue. */
final class Polls {
  /** Time for the flood's connections to open, and as much again to outlast the confirms. */
  private static final int MARGIN_SECONDS = 1;

  private static final int FLOOD_IN_TURNS = 2;

  private static final int FLOOD = 10 * BigDrop.ADMITTED;

  private record Flooded(Latencies confirms, double answered, double refused) {}

  private Polls() {}

  static Result rate(Stage stage) {
    Settings settings = stage.settings();
    BigDrop big = stage.field().bigDrop();
    Contender ceiling = stage.field().ceiling();
    big.poll(Settings.CONNECTIONS, settings.warmUpSeconds);
    return Sample.besideCeiling(
            new Comparison<>(
                settings.rounds,
                "Status polls",
                () ->
                    big.contender()
                        .measure(
                            () -> big.poll(Settings.CONNECTIONS, settings.seconds).expectOnly(200))
                        .per(200),
                ceiling.name(),
                () -> ceiling.refuse(settings.turn())))
        .result();
  }

  static Result flood(Stage stage) {
    Settings settings = stage.settings();
    BigDrop big = stage.field().bigDrop();
    int seconds = FLOOD_IN_TURNS * settings.seconds;
    // Once unmeasured, since nothing has been confirmed or refused here yet.
    flooded(big, 2 * seconds);
    return new Comparison<>(
            settings.fewerRounds(),
            Table.whole(FLOOD) + " connections poll",
            () -> flooded(big, seconds),
            "Quiet",
            () -> new Flooded(confirm(big, holds(big, seconds)), 0, 0))
        .row("Confirms' p50 ms", 1, turn -> turn.confirms.millis(50))
        .row("Confirms' p99 ms", 1, turn -> turn.confirms.millis(99))
        .rowOfFirst("Polls answered/s", 0, Flooded::answered)
        .rowOfFirst("Polls refused/s", 0, Flooded::refused)
        .result();
  }

  private static Flooded flooded(BigDrop big, int seconds) {
    Request[] confirms = holds(big, seconds);
    CompletableFuture<Answers> flood =
        Await.inBackground(() -> big.poll(FLOOD, seconds + 2 * MARGIN_SECONDS));
    Await.pause(Duration.ofSeconds(MARGIN_SECONDS));
    Latencies latencies = confirm(big, confirms);
    Answers polls = flood.join().allowOnly(200, 503);
    return new Flooded(latencies, polls.perSecond(200), polls.perSecond(503));
  }

  /** Makes holds in another sale, and returns the requests that confirm them. */
  private static Request[] holds(BigDrop big, int seconds) {
    Service service = big.contender().stockade().service();
    Sale sale = big.contender().open(Sale.endless());
    Request[] confirms = new Request[seconds * (int) Arrivals.probe(service).perSecond()];
    Arrivals.fill(
        service,
        confirms.length,
        201,
        number -> Request.purchase(sale),
        (reply, number) -> confirms[number] = Request.confirm(sale, reply.json()));
    return confirms;
  }

  private static Latencies confirm(BigDrop big, Request[] confirms) {
    return Arrivals.probe(big.contender().stockade().service())
        .send(confirms.length, number -> confirms[number])
        .expectOnly(200);
  }
}
